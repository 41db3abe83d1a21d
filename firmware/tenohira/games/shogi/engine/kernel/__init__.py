"""The speed-critical code, written once in a subset of Python for three back ends.

docs/kernel.md describes the subset. These files never go on a board: a build compiles them
into the module `engine.backend`.
"""
