"""The things that the console can be doing, one at a time. No scene knows what follows it."""
