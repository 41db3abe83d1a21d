"""Stock MicroPython on an emulated RP2040 or RP2350, wired to the simulator's chip models.

It shows what the simulator hides: the time that bytecode takes, and the real 32-bit heap.
The processor is rp2350js, which runs in Node: see node/main.mjs.
"""
