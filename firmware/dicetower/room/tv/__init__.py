"""The TV: the whole table on the frame buffer, and tunes through ALSA, with no desktop.

`renderer` draws the stage, from `looks`, `motion` and `layers`, and `tv` keeps it on show.
`frame_buffer`, `hdmi`, `speaker` and `terminal` are what touches the system.
"""
