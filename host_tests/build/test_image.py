"""What `tenohira build` writes for each kind of board."""

from pathlib import Path

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.build.image import NATIVE_LIST, Image, build_image, image_for
from tenohira_tools.build.littlefs import BLOCK_BYTES
from tenohira_tools.build.mpy_file import ARCHITECTURES, has_native_code
from tenohira_tools.build.packs import KERNEL, stored_as
from tenohira_tools.build.sizes import ESP32_LARGEST_BLOCK, sizes_of
from tenohira_tools.cli import main
from tenohira_tools.emulator import flash_chip
from tenohira_tools.errors import ToolError

# One board of each architecture. The others differ from these only in their drivers.
BOARDS = ["pico-restouch", "rp2350-touch", "cyd-st7789"]
# Measured by the library's tests: 500 games, and the room that it leaves for saves.
LIBRARY_BLOCKS = 93 + 14


@pytest.mark.parametrize("name", BOARDS)
def test_machine_code_is_for_the_boards_processor(name):
    image = build_image(name)
    native = {path: mpy for path, mpy in image.modules.items() if has_native_code(mpy)}
    assert {ARCHITECTURES[mpy[2] >> 2] for mpy in native.values()} == {image.board.march}
    assert image.files[stored_as(KERNEL)] == native[KERNEL]
    assert {path for path in image.files if path.endswith(".py")} <= {"main.py", "boot.py"}
    assert not [path for path in image.modules if "/kernel/" in path or "virtual" in path]


def test_an_esp32_has_a_twin_in_bytecode_for_each_native_module():
    image = build_image("cyd-st7789")
    listed = [name.replace(".", "/") for name in image.files[NATIVE_LIST].decode().split()]
    assert {f"{name}.mpy" for name in listed} == {
        path for path, mpy in image.modules.items() if has_native_code(mpy)
    }
    assert not any(has_native_code(image.modules[f"{name}_bytecode.mpy"]) for name in listed)
    assert listed[:2] == ["tenohira/ui/pixels", KERNEL.removesuffix(".mpy")]
    assert max(sizes_of(image).buffers) <= ESP32_LARGEST_BLOCK


def test_a_pico_has_room_for_500_games():
    image = build_image("pico-restouch")
    used = flash_chip.blocks_in_use(flash_chip.pack(image.with_manifest()))
    assert sizes_of(image).flash == pytest.approx(used * BLOCK_BYTES, rel=0.05)
    assert used + LIBRARY_BLOCKS <= image.board.flash_bytes // BLOCK_BYTES


def test_the_order_in_which_a_folder_lists_its_files_changes_no_byte(monkeypatch):
    usual, listing = build_image("pico-restouch").files, Path.rglob
    monkeypatch.setattr(Path, "rglob", lambda *arguments: reversed(list(listing(*arguments))))
    assert image_for(load_board("pico-restouch")).files == usual


def test_build_prints_the_esp32s_budget(tmp_path, capsys):
    assert main(["build", "--board", "cyd-st7789", "--out", tmp_path]) == 0
    rows = {line[:14].strip(): line for line in capsys.readouterr().out.splitlines()}
    assert "the limit of 135 KB" in rows["ESP32 budget"]
    assert "within the limit of 48 KB" in rows["Largest block"]
    assert "native kernel" in rows["Machine code"]


def test_a_folder_loses_an_earlier_builds_files_and_no_others(tmp_path):
    board = load_board("unix")
    (tmp_path / "notes.txt").write_text("mine")
    Image(board, {"main.py": b"1", "old.mpy": b"1"}).write(tmp_path)
    Image(board, {"main.py": b"2"}).write(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"main.py", "install.txt", "notes.txt"}
    with pytest.raises(ToolError, match="notes.txt would be overwritten"):
        Image(board, {"main.py": b"3", "notes.txt": b""}).write(tmp_path)
    assert (tmp_path / "main.py").read_bytes() == b"2"
