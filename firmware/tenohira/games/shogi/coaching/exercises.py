"""Mistakes that are kept as exercises."""

from micropython import const

from tenohira.games.shogi.sfen import format_move, parse_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.coaching.findings import Why

VERSION = const(1)
FILE = "shogi-exercises"
MOST = const(40)


class Exercise:
    """The mover's chances of winning are `before`, and `after` the move that was `played`."""

    def __init__(self, row: str) -> None:
        words = row.split(" ", 7)
        self.played, self.better = parse_move(words[0]), parse_move(words[1])
        self.before, self.after, reason, first, second = map(int, words[2:7])
        self.why = reason, first, second
        self.sfen = words[7]


def exercise_row(sfen: str, played: int, better: int, swing: "tuple[int, int]", why: "Why") -> str:
    return "%s %s %d %d %d %d %d %s" % (
        (format_move(played), format_move(better)) + swing + why + (sfen,)
    )


class Exercises:
    """The oldest first. As text, each row is led by 1 if it is solved and 0 if not."""

    def __init__(self, text: str = "") -> None:
        self.rows = text.splitlines()
        for row in self.rows:
            if row[:2] not in ("0 ", "1 ") or row.count(" ") != 11:
                raise ValueError("an exercise is damaged")

    def text(self) -> str:
        return "\n".join(self.rows)

    def flags(self) -> str:
        return "".join([row[:1] for row in self.rows])

    def mark_solved(self, index: int) -> None:
        self.rows[index] = "1" + self.rows[index][1:]

    def add(self, rows: "Sequence[str]") -> None:
        """They go last, in their order. The oldest solved one makes room, or else the oldest."""
        for row in rows[:MOST]:
            # Another analysis may give the same mistake other figures.
            words, flag = row.split(" ", 7), "0 "
            for old in self.rows:
                if old[2:].startswith(words[0] + " ") and old.endswith(" " + words[7]):
                    flag = old[:2]
                    self.rows.remove(old)
                    break
            self.rows.append(flag + row)
        while len(self.rows) > MOST:
            del self.rows[max(self.flags()[: -len(rows[:MOST])].find("1"), 0)]
