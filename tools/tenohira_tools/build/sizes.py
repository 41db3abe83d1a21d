"""What a build takes of a board's flash and memory. The heap is estimated, the rest counted."""

from dataclasses import dataclass

from tenohira_tools.build.heap_estimate import heaviest_load
from tenohira_tools.build.image import Image
from tenohira_tools.build.linker import FALLBACK_SUFFIX
from tenohira_tools.build.littlefs import BLOCK_BYTES, BLOCKS_PER_FOLDER, blocks_of
from tenohira_tools.build.mpy_file import read_contents
from tenohira_tools.build.packs import KERNEL
from tenohira_tools.simulator.bench import Bench

KB = 1024
ESP32_BUDGET = 135 * KB
ESP32_SPARE_EXECUTABLE_RAM = 10 * KB
ESP32_LARGEST_BLOCK = 48 * KB

# The screens, the game, the loader's page and work in progress, at their heaviest. Both are fitted
# to runs of the firmware: see docs/measurements.md.
_OBJECT_BYTES = 15 * KB + 256
_RP2_EXTRA_BYTES = KB  # its open files take more than an ESP32's


@dataclass(frozen=True)
class Sizes:
    flash: int
    kernel: int
    native: int
    """All machine code, the kernel's included."""
    buffers: tuple[int, ...]
    peak_heap: int
    """Without machine code: the buffers, the shell, and the heaviest screen of any game."""
    heaviest_screen: str
    native_in_use: int
    """The machine code that is loaded with that screen."""

    @property
    def rp2_total(self) -> int:
        """There machine code lives in the heap."""
        return self.peak_heap + self.native_in_use

    @property
    def esp32_total(self) -> int:
        return self.peak_heap + max(0, self.native_in_use - ESP32_SPARE_EXECUTABLE_RAM)


def sizes_of(image: Image) -> Sizes:
    files = image.with_manifest()
    folders = {path.rpartition("/")[0] for path in files}
    blocks = sum(blocks_of(len(data)) for data in files.values()) + BLOCKS_PER_FOLDER * len(
        folders
    )
    native = {
        path: sum(read_contents(mpy).native)
        for path, mpy in image.modules.items()
        if not path.endswith(FALLBACK_SUFFIX)
    }
    with Bench(image.board.name) as bench:
        board = bench.build_board()
    buffers = tuple(board.buffer_sizes)

    load = heaviest_load(image)
    peak = sum(buffers) + 2 * board.strip_pixels + load.bytecode + _OBJECT_BYTES
    peak += _RP2_EXTRA_BYTES * (image.board.port != "esp32")
    screen = [name for name in load.modules if ".games." in name][-1]
    flash, all_native = blocks * BLOCK_BYTES, sum(native.values())
    return Sizes(flash, native[KERNEL], all_native, buffers, peak, screen, load.native)


def describe(image: Image) -> list[str]:
    sizes, board = sizes_of(image), image.board
    screen = sizes.heaviest_screen.removeprefix("tenohira.games.")
    rows = [
        (
            "Flash",
            sizes.flash,
            f"of {board.flash_bytes // KB:,} KB, in {len(image.files) + 1} files",
        ),
        ("Machine code", sizes.native, f"of which the {board.kernel} kernel {_kb(sizes.kernel)}"),
        ("Buffers", sum(sizes.buffers), "lent to the open game"),
    ]
    if board.port == "esp32":
        rows += [
            ("Peak heap", sizes.peak_heap, f"estimated, in {screen}"),
            (
                "Loaded with it",
                sizes.native_in_use,
                "of machine code; other games' stays in flash",
            ),
            (
                "ESP32 budget",
                sizes.esp32_total,
                f"peak heap + loaded code beyond {_kb(ESP32_SPARE_EXECUTABLE_RAM)}: "
                + _against(sizes.esp32_total, ESP32_BUDGET),
            ),
            (
                "Largest block",
                max(sizes.buffers),
                _against(max(sizes.buffers), ESP32_LARGEST_BLOCK),
            ),
        ]
    else:
        peak = sizes.rp2_total
        rows += [
            ("Peak heap", peak, f"of {board.heap_bytes // KB} KB, estimated, in {screen}"),
            ("Largest block", max(sizes.buffers), ""),
        ]
    return [f"{title:14}{_kb(size):>11}  {note}".rstrip() for title, size, note in rows]


def _kb(size: int) -> str:
    return f"{size / KB:,.1f} KB"


def _against(size: int, limit: int) -> str:
    return f"{'within' if size <= limit else 'OVER'} the limit of {limit // KB} KB"
