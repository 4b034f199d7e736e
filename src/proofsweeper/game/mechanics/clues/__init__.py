"""What an open cell shows, and what each label says about the mines."""
