"""Reads the learned weights from flash."""

from tenohira.files import beside

_FILES = ("weights.bin", "weights_small.bin")  # strongest first


def read_weights(buffer: bytearray, version: int) -> None:
    """Fill the buffer with the strongest weights that fit it."""
    for name in _FILES:
        with open(beside(__file__, name), "rb") as file:
            file.readinto(buffer)
            if file.read(1):
                continue
        if buffer[0] != version:
            raise ValueError("%s is for another engine: flash again" % name)
        return
    raise ValueError("the engine's buffers are too small")
