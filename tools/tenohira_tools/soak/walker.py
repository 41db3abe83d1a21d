"""A seeded random stylus that favours what it has tried least. It runs on MicroPython too."""

from tenohira.rng import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Player = Any

_WAYS_OUT = ("home", "ok", "back", "done", "menu", "close", "cancel", "no", "en", "cross")
_LONGEST_WAY_OUT = 40


def far_down(look: "Callable[[], Any]", depth: int = 50) -> "Any":  # noqa: ANN401
    """Look at the firmware from deeper in the stack than it ever goes itself.

    The collector takes what a call has left there for pointers, which would keep closed screens.
    """
    return far_down(look, depth - 1) if depth else look()


class Walker:
    """`player` taps, presses and waits as the simulator does. `home` names a screen."""

    def __init__(self, player: "Player", seed: int, home: str = "launcher") -> None:
        self._home = home
        self._player = player
        self._rng = Random(seed)
        # Counts by hash, so that the walker's own memory does not grow.
        self._tried = bytearray(2048)

    def act(self) -> None:
        """Make one random event."""
        player, rng = self._player, self._rng
        state = far_down(player.state)
        roll = rng.below(100)
        if roll < 45 and state["widgets"]:
            player.tap("@" + self._least_tried(state))
        elif roll < 72:
            self.play(state)
        elif roll < 82:
            player.tap(*self._anywhere())
        elif roll < 86:
            x, y = self._anywhere()
            player.tap(*rng.choice(((0, y), (239, y), (x, 0), (x, 319))))
        elif roll < 93:
            x, y = self._anywhere()
            reach = rng.choice((30, 30, 200))
            to_x = min(max(x + rng.between(-reach, reach), 0), 239)
            player.drag(x, y, to_x, min(max(y + rng.between(-reach, reach), 0), 319))
        elif roll < 96:
            player.press(*self._anywhere())
            player.wait(700)
            player.release()
        else:
            player.wait(rng.choice((100, 400, 1500)))

    def go_home(self) -> bool:
        """Try to reach the home screen as a player would, and tell whether that worked."""
        player = self._player
        for attempt in range(_LONGEST_WAY_OUT):
            state = far_down(player.state)
            if state["screen"] == self._home:
                return True
            ways = [way for way in _WAYS_OUT if way in state["widgets"]]
            if ways and attempt < _LONGEST_WAY_OUT // 2:
                player.tap("@" + ways[0])
            elif "home" in ways:
                player.tap("@home")
            elif state["widgets"]:
                player.tap("@" + self._rng.choice(ways or state["widgets"]))
            else:
                player.wait(1000)
        return False

    def _anywhere(self) -> "tuple[int, int]":
        return self._rng.below(240), self._rng.below(320)

    def _least_tried(self, state: "dict[str, Any]") -> str:
        """Choose a widget. Numbered ones, such as cells and rows, count as one."""
        best, best_slot, fewest = "", 0, 1 << 20
        for widget in state["widgets"]:
            slot = 0
            for letter in state["screen"] + widget.rstrip("0123456789-"):
                slot = (slot * 31 + ord(letter)) % len(self._tried)
            leaves = widget in ("home", "back", "close", "no")
            count = (self._tried[slot] + 2 * leaves) * 16 + self._rng.below(40)
            if count < fewest:
                best, best_slot, fewest = widget, slot, count
        # A widget that leads to many others has to be tapped again and again.
        self._tried[best_slot] = (self._tried[best_slot] + 1) % 4
        return best

    def play(self, state: "dict[str, Any]") -> None:
        """Tap like a player, so that games advance and end."""
        player = self._player
        if state["screen"] == "shogi" and not state["over"]:
            move = far_down(self._any_move)
            self._tap_if_shown(move[:2])
            self._tap_if_shown(move[2:4])
        elif state["widgets"]:
            player.tap("@" + self._rng.choice(state["widgets"]))

    def _tap_if_shown(self, place: str) -> None:
        shell = self._player.shell
        if shell and far_down(lambda: shell.locate(place)):
            self._player.tap(place)

    def _any_move(self) -> str:
        """From the game's own objects, so that the walker adds nothing to its heap."""
        position = self._player.shell.top.table.match.game.position
        sfen = __import__("tenohira").load("tenohira.games.shogi.sfen")
        return sfen.format_move(self._rng.choice(position.legal_moves()))
