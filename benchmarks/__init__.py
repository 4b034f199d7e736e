"""Speed, measured beside a peer. Run `make bench`, or `python -m benchmarks NAME...` for some.

To add a benchmark, add a module here with a function `run()` that yields `Figure`s.
"""
