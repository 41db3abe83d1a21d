"""Speed and signature of the engine, on the PC and on an emulated Cortex-M0+."""
