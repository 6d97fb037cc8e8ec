"""Fingers and eyes, behind the one interface in `rig`. No rig knows what fault there is."""
