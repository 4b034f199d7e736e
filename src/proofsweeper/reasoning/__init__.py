"""From what a player has seen to counts, proofs, risks and samples."""
