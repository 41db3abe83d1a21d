"""A board made of software: chip models, a stand-in `machine`, and a hand that follows a script.

This package also runs on MicroPython, where the `unix` board installs it as `virtual`. So it uses
relative imports, and nothing that MicroPython lacks.
"""
