"""The TV's sound, made from tunes with no recordings.

`instruments` says what each note is made of, `synthesis` turns that into samples, and `mixer`
plays any number of tunes at once. `tv/speaker` takes the result to the sound card.
"""
