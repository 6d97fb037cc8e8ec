"""Puts a release on a card's boot partition, from any computer. `firstboot` installs it there."""
