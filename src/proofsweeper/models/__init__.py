"""Language models: the client, the player and the transcript."""
