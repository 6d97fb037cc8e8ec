"""The benchmarks of speed and fairness: `dicetower-sim bench`. `docs/figures.md` has the method.

`zero` is the modelled Pi, and `races` the recorded play. `bus`, `fairness`, `party`, `footprint`,
`phones` and `browser` each measure some figures. `command` prints them, and `page` puts
them in the manual.

It may import the firmware and `sim`. Tests of the hardware are in `hil`.
"""
