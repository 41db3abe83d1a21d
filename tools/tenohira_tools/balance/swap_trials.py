"""Plays seeded games of Swap and prints each result as JSON. Runs on MicroPython or CPython.

Arguments: a player, the seconds that it takes over a move, the first seed and the number of games.
With 0 seconds the game is untimed, and stops after `UNTIMED_MOVES`. No player knows what will
fall into the field.
"""

import json
import sys

from tenohira.games.swap import field, specials
from tenohira.games.swap.game import Game, appraise
from tenohira.rng import Random

PLAYERS = ("first", "random", "lowest", "hint", "greedy", "ahead")
UNTIMED_MOVES = 100

_SPECIAL_WORTH = 100
_SHORT_LIST = 5


class _Unknown(Random):
    """Fills the gaps with pieces that match nothing."""

    def below(self, limit: int) -> int:
        self.state = (self.state + 1) % 200
        return limit + self.state


def _foresee(
    pieces: bytearray, powers: "dict[int, int]", move: "tuple[int, int]", unknown: _Unknown
) -> "tuple[int, bytearray, dict[int, int]]":
    """The worth of a move and of the chain that can be seen coming, and the field after it."""
    pieces, powers = bytearray(pieces), dict(powers)
    field.exchange(pieces, *move)
    specials.exchange(powers, *move)
    worth = link = 0
    while lined := field.matched_cells(pieces):
        points, cells, made = appraise(pieces, powers, lined, () if link else move)
        link += 1
        worth += link * points + _SPECIAL_WORTH * len(made)
        powers = specials.settle(powers, cells, made)
        field.collapse(pieces, cells, unknown)
    return worth, pieces, powers


def choose(game: Game, player: str, dice: Random) -> "tuple[int, int]":
    """`greedy` takes the best move that it sees, and `ahead` adds the best that could follow."""
    if player == "hint":
        return game.hint()
    moves = list(field.moves(game.field))
    if player == "first":
        return moves[0]
    if player == "lowest":
        return moves[-1]
    if player == "random":
        return dice.choice(moves)
    unknown = _Unknown(0)
    seen = {move: _foresee(game.field, game.specials, move, unknown) for move in moves}
    moves.sort(key=lambda move: (seen[move][0], move), reverse=True)
    if player == "greedy":
        return moves[0]

    def with_its_sequel(move: "tuple[int, int]") -> int:
        worth, pieces, powers = seen[move]
        sequels = [
            _foresee(pieces, powers, each, unknown)[0] for each in list(field.moves(pieces))
        ]
        return worth + max(sequels + [0]) * 3 // 4

    return max(moves[:_SHORT_LIST], key=with_its_sequel)


def play(player: str, seconds: int, seed: int) -> "dict[str, int]":
    game, dice, moves = Game(seed, seconds > 0), Random(seed + 1), 0
    while game.timed or moves < UNTIMED_MOVES:
        game.pass_time(1000 * seconds)
        if game.is_over():
            break
        game.swap(*choose(game, player, dice))
        moves += 1
    return {"score": game.score, "level": game.level, "moves": moves, "deals": game.deals}


def main(player: str, seconds: str, start: str, games: str) -> None:
    for seed in range(int(start), int(start) + int(games)):
        print(json.dumps(play(player, int(seconds), seed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
