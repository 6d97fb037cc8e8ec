"""What runs on a laptop, around the firmware. It may import anything in `dicetower`.

Only its commands and the `console` fixture are public: the modules may change.
"""
