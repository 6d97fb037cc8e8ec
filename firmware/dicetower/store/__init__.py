"""What is kept in files: settings, scores, the saved game and the event log.

It may import all below the loop.
"""
