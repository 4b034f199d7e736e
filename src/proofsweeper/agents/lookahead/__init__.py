"""The strongest player, and the searches behind its guesses. docs/lookahead.md describes them."""
