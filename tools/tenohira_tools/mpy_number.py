"""How a .mpy file writes a number, for the kernel's compiler and for the build."""


def encode_number(value: int) -> bytes:
    """Seven bits a byte, most significant first; a set top bit means that more follow."""
    encoded = [value & 127]
    while value := value >> 7:
        encoded.insert(0, value & 127 | 128)
    return bytes(encoded)
