"""Sets a Pi up and checks it: the installer, the service's unit and the doctor.

May import `command`, `store`, `board` and `errors`. Only the command line imports it.
"""
