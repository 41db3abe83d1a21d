"""How much room files take in a board's file system."""

BLOCK_BYTES = 4096
BLOCKS_PER_FOLDER = 2

_LARGEST_INLINE_FILE = 512  # Smaller ones live inside their folder's blocks.
_LINK_BYTES = 8  # what a block spends, on average, on links to the others


def blocks_of(size: int, block_bytes: int = BLOCK_BYTES) -> int:
    return -(-size // (block_bytes - _LINK_BYTES)) if size > _LARGEST_INLINE_FILE else 0
