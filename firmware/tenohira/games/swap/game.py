"""One game: the field, the quotas, the score and the time bar, and the text it is saved as.

A swap is settled at once, chains and all, so a game can be saved at any moment. The screen shows
it afterwards, from the list of clears that the swap returns.
"""

import json

from micropython import const

from tenohira.checks import check_shape, parse_json, whole
from tenohira.games.swap import field, specials
from tenohira.games.swap.field import CELLS, KINDS, SIDE
from tenohira.rng import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SAVE_VERSION = const(2)
TOP_LEVEL = const(97)  # its quota is the last with two digits
TOP_SCORE = const(9_999_999)
FULL_BAR_MS = const(60_000)
PIECE_POINTS = const(10)
DEAL_BONUS = const(1000)  # under the old rules only
FOUR_POINTS = const(40)  # for each piece of a line of four
FIVE_POINTS = const(80)  # and of five or more, in a line or a crossing
BLAST_POINTS = const(30)


class Clear:
    """One link of a chain: the cells that vanished, and how things stood after the fall.

    `made` has the (cell, special) that each long line or crossing left, before the fall.
    """

    made: "Sequence[tuple[int, int]]" = ()
    points = 0

    def __init__(self, game: "Game", cells: list[int], drops: bytearray) -> None:
        self.cells = cells
        self.drops = drops
        self.field = bytes(game.field)
        self.specials = dict(game.specials)
        self.needed = bytes(game.needed)
        self.score = game.score
        self.time_left = game.time_left


class Game:
    """`specials` maps a cell to its piece's power.

    A game from a version 1 save has `old_rules`, and keeps them to its end, so that its score can
    be ranked: every piece pays alike, none is special, and a dead field pays a bonus.
    """

    def __init__(self, seed: int, timed: bool = True, level: int = 1) -> None:
        self.random = Random(seed)
        self.timed = timed
        self.level = level
        self.score = 0
        self.time_left = FULL_BAR_MS
        self.needed = bytearray([self.quota()] * KINDS)
        self.field = field.deal(self.random)
        self.deals = 1
        self.specials: dict[int, int] = {}
        self.old_rules = False

    def quota(self) -> int:
        """How many of each kind this level asks for."""
        return self.level + 2

    def is_over(self) -> bool:
        return self.time_left == 0

    def pass_time(self, ms: int) -> None:
        if self.timed:
            self.time_left = max(0, self.time_left - ms)

    def hint(self) -> tuple[int, int]:
        """A move that lines up the kind most needed, of those that can be lined up."""
        return max(field.moves(self.field), key=lambda move: self.needed[self.field[move[0]]])

    def swap(self, first: int, second: int) -> list[Clear]:
        """Swap two neighbours. Returns the chain; if that is empty, nothing has changed."""
        if self.is_over() or not field.are_neighbours(first, second):
            raise ValueError("cells %d and %d cannot be swapped" % (first, second))
        self._exchange(first, second)
        chain: list[Clear] = []
        while cells := field.matched_cells(self.field):
            chain.append(self._clear(cells, len(chain) + 1, () if chain else (first, second)))
        if not chain:
            self._exchange(first, second)
            return chain
        if not any(self.needed):
            self.level = min(self.level + 1, TOP_LEVEL)
            self.needed = bytearray([self.quota()] * KINDS)
        if not field.has_move(self.field):
            self._award(DEAL_BONUS if self.old_rules else 0)
            self.field = field.deal(self.random)
            self.deals += 1
        return chain

    def _exchange(self, first: int, second: int) -> None:
        field.exchange(self.field, first, second)
        specials.exchange(self.specials, first, second)

    def _clear(self, lined: list[int], link: int, moved: "Sequence[int]") -> Clear:
        if self.old_rules:
            points, cells = PIECE_POINTS * len(lined), lined
            made: list[tuple[int, int]] = []
        else:
            points, cells, made = appraise(self.field, self.specials, lined, moved)
        for cell in cells:
            kind = self.field[cell]
            if self.needed[kind]:
                self.needed[kind] -= 1
        self._award(points * link)
        refill = len(cells) * 6000 // (self.level + 4)
        self.time_left = min(self.time_left + refill, FULL_BAR_MS)
        self.specials = specials.settle(self.specials, cells, made)
        clear = Clear(self, cells, field.collapse(self.field, cells, self.random))
        clear.made, clear.points = made, points * link
        return clear

    def _award(self, points: int) -> None:
        self.score = min(self.score + points, TOP_SCORE)


def appraise(
    pieces: bytearray, powers: "dict[int, int]", lined: list[int], moved: "Sequence[int]"
) -> "tuple[int, list[int], list[tuple[int, int]]]":
    """What the lined-up cells pay, all the cells that vanish, and the specials they leave.

    A shape of four or more keeps one piece as a special: the one that was moved, if any was.
    """
    points, made = 0, []
    for shape in field.shapes(pieces, lined) if len(lined) > 3 else (lined,):
        size = len(shape)
        points += size * (PIECE_POINTS if size < 4 else FOUR_POINTS if size == 4 else FIVE_POINTS)
        if size > 3:
            kept = [cell for cell in moved if cell in shape] or shape[size // 2 :]
            made.append((kept[0], specials.BOMB if size == 4 else specials.STAR))
    cells = specials.set_off(powers, lined)
    points += BLAST_POINTS * (len(cells) - len(lined))
    for cell, _ in made:
        cells.remove(cell)
    return points, cells, made


def describe(game: Game) -> dict:
    """All that the player can see of a game, as plain data."""
    digits = bytes([ord("0") + kind for kind in game.field]).decode()
    return {
        "field": [digits[start : start + SIDE] for start in range(0, CELLS, SIDE)],
        "timed": game.timed,
        "level": game.level,
        "needed": list(game.needed),
        "score": game.score,
        "time_left": game.time_left,
        "deals": game.deals,
        "bombs": specials.cells_of(game.specials, specials.BOMB),
        "stars": specials.cells_of(game.specials, specials.STAR),
        "old_rules": game.old_rules,
    }


def format_game(game: Game) -> str:
    saved = describe(game)
    saved["random"] = game.random.state
    return json.dumps(saved)


def parse_game(text: str) -> Game:
    """Raises ValueError unless the text is a game that can be played."""
    shape: dict[str, object] = {"timed": object, "needed": list, "field": [str]}
    shape.update({name: int for name in ("level", "random", "score", "time_left", "deals")})
    saved = parse_json(text, shape)
    game = Game(0, bool(saved["timed"]), whole(saved["level"], 1, TOP_LEVEL))
    game.random.restore(saved["random"])
    game.score = whole(saved["score"], 0, TOP_SCORE)
    game.time_left = whole(saved["time_left"], 0, FULL_BAR_MS)
    game.deals = whole(saved["deals"], 1)
    game.needed = bytearray([whole(count, 0, game.quota()) for count in saved["needed"]])
    game.field = bytearray([whole(int(digit), 0, KINDS - 1) for digit in "".join(saved["field"])])
    game.old_rules = bool(saved.get("old_rules", True))
    for name, special in ("bombs", specials.BOMB), ("stars", specials.STAR):
        cells = saved.get(name, [])
        check_shape(cells, list)
        game.specials.update({whole(cell, 0, CELLS - 1): special for cell in cells})
    if len(game.needed) != KINDS or len(game.field) != CELLS:
        raise ValueError("wrong number of quotas or cells")
    if field.matched_cells(game.field) or not field.has_move(game.field):
        raise ValueError("the field has a ready line or no move")
    return game
