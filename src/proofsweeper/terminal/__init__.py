"""Boards, records and tables as styled text, for the command line and the live view alike."""
