"""The hardware layer: the pin map, the button scan, the screens' bus and the buzzer.

The only importer of gpiozero, luma and spidev. It is handed its pins, its SPI device and its
clock, and cannot tell whether they are real. It may import the console's inputs and sounds.
"""
