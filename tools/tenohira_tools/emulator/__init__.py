"""Stock MicroPython on an emulated RP2040, wired to the simulator's display and touch models.

It shows what the simulator hides: the time that bytecode takes, and the real 32-bit heap.
"""
