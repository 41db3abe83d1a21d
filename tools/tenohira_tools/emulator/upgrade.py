"""`tenohira flash` over an earlier release, on a board whose library is full."""

import sys
from collections.abc import Iterator, Mapping

from tenohira.games.shogi.records.library import LIBRARY_FOLDER
from tenohira.games.shogi.sfen import format_move
from tenohira_tools.boards import load_board
from tenohira_tools.build.littlefs import BLOCK_BYTES
from tenohira_tools.emulator import flash_chip, scenes, tour
from tenohira_tools.emulator.measure import Figure
from tenohira_tools.emulator.pico import Pico
from tenohira_tools.emulator.player import PicoPlayer, with_probe
from tenohira_tools.emulator.serial_port import run_attached
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.errors import ToolError

_PLIES = 60
_GAMES, _PLIES_OF_EACH = 500, 115


def _users_files(release: Subject) -> dict[str, bytes]:
    """A save of every game, with shogi open, and the library."""
    files = release.files_from(scenes.library, _GAMES, _PLIES_OF_EACH)
    for game in tour.OTHER_GAMES:
        files |= release.files_from(scenes.saved_data, game, {"seed": 1})
    shogi = ("shogi", {"opponent": "human"}, scenes.random_game(_PLIES))
    return files | release.files_from(scenes.saved_data, *shogi)


def _free_blocks(file_system: bytes) -> str:
    return str(len(file_system) // BLOCK_BYTES - flash_chip.blocks_in_use(file_system))


def _flash(pico: Pico, board: str) -> None:
    command = [sys.executable, "-m", "tenohira_tools", "flash", "--board", board, "--port"]
    result = run_attached(pico, lambda port: [*command, port])
    if result.returncode:
        raise ToolError(f"the upgrade failed:\n{result.stdout}")


def _require_files(found: Mapping[str, bytes], wanted: Mapping[str, bytes]) -> None:
    if wrong := sorted(path for path in wanted if found.get(path) != wanted[path]):
        raise ToolError(f"after the upgrade, these files are missing or changed: {wrong}")


def _open_everything(player: PicoPlayer) -> None:
    if player.state()["moves"] != list(map(format_move, scenes.random_game(_PLIES))):
        raise player.failure("the game in play was not resumed")
    player.follow("@menu @library @review @next @back @back 100")
    for game in tour.OTHER_GAMES:
        player.follow(tour.STEPS[game])
        while player.screen() == "notice":  # such as that of changed rules
            player.follow("@ok")
    if refused := [path for path in player.files() if ".damaged" in path]:
        raise player.failure(f"the release's files were refused: {refused}")


def upgrade(release: Subject) -> Iterator[Figure]:
    """Raises ToolError unless the firmware is installed whole, and opens every save."""
    board, data = release.board, _users_files(release)
    before = flash_chip.pack(release.firmware | data, load_board(board).flash_bytes)
    yield "Free blocks before", _free_blocks(before)
    pico = Pico(before, board)
    pico.run_until(lambda: pico.circuit.backlight, "start")
    _flash(pico, board)
    after = pico.file_system()
    yield "Free blocks after", _free_blocks(after)

    library = {path: data[path] for path in data if path.startswith(LIBRARY_FOLDER)}
    found, firmware = flash_chip.unpack(after), scenes.firmware(board)
    _require_files(found, firmware | library)
    if left := sorted(found.keys() & release.firmware.keys() - firmware.keys()):
        raise ToolError(f"the upgrade left these files of the release: {left}")
    _open_everything(PicoPlayer(with_probe({}, board=board), after, board=board))
    yield "Games that opened their saves", str(1 + len(tour.OTHER_GAMES))
