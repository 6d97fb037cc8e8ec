"""What runs on a laptop, around the firmware. It may import anything in `dicetower`."""
