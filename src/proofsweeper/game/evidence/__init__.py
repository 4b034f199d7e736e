"""What the board has shown, as constraints. The engine checks them, and reasoning uses them."""
