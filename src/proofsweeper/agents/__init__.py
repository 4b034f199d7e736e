"""The players, and the gate that checks their moves."""
