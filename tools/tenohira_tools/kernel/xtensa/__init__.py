"""A code generator for the ESP32's Xtensa LX6, which LLVM from PyPI cannot target.

It is frozen. It compiles the subset in docs/kernel.md, refuses anything else by name (scope.py),
and gains no more passes: the kernel keeps to that subset. compiler.py names the passes in order.
"""
