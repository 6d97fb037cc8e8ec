"""The modelled Pi Zero 2 W. `docs/figures.md` has the method.

The real firmware plays on the simulated board. `meter` counts the lines of Python that each part of
it runs, and `model` turns those, and each system call, into time. The prices are in `counts.json`,
and come from `calibration`, which runs the same play on the emulated Pi.

`native` counts the work of Pillow and msgspec.
`timed_table` puts that together with the room process, `scenarios` are the ways of playing,
`stopwatch` times each press, `timed_tv` each picture of the TV, and `lag` and `scenes` judge them.
"""
