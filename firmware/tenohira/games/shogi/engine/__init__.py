"""The kernel, and the driver that runs it in slices."""
