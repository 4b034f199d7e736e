"""Other people's mechanics: their source, screening it, running it, and looking it up by name."""
