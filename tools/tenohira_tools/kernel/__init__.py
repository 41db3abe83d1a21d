"""The kernel compiler, and the back ends that run what it makes."""
