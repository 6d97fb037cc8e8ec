"""The simulated board, and the ways to play on it: in a browser, by bots, and from a log.

It replaces the pins, the wires and the clock. The drivers and the rules are the firmware's own.
"""
