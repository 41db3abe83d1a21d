"""Speed and signature of the engine, on the PC and on an emulated Cortex-M0+."""

CLOCK_HZ = 125_000_000
