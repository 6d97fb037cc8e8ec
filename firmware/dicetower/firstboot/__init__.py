"""Installs a release from the boot partition, on the Pi and with no network.

This runs on the system's own Python before anything is installed, so it imports only the standard
library and itself.
"""
