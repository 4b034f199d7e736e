"""What there is to say about each rule set and mechanic."""
