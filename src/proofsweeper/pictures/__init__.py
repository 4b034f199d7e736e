"""Reading a board from a picture, with nothing but the standard library."""
