"""The console's hardware: sources, the tools that make files from them, and those files."""
