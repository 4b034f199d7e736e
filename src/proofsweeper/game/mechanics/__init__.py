"""The five families of mechanics, a file each."""
