"""What is kept in files: the settings and the event log. It may import all below the loop."""
