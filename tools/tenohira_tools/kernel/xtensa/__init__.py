"""A code generator for the ESP32's Xtensa LX6, which LLVM from PyPI cannot target.

compiler.py names the passes in their order.
"""
