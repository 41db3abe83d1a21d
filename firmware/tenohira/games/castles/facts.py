"""The `game` object of script mode. A board never loads this."""

from tenohira.games.castles import maps, verdict
from tenohira.games.castles.battle import COMPUTER, Battle
from tenohira.games.castles.land import column_of, row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SIDES = ("player", "computer")
_ORDERS = (None, "march", "village", "fence", "bridge")


def _name(cell: int) -> str:
    return "cell-%d-%d" % (column_of(cell), row_of(cell))


def describe(battle: Battle) -> "dict[str, Any]":
    world = battle.world
    game: dict[str, Any] = {
        "map": battle.title,
        "level": battle.level,
        "speed": battle.speed,
        "ticks": world.ticks,
        "winner": None if world.winner is None else _SIDES[world.winner],
        "chapter": battle.chapter or None,
        "given_up": battle.given_up,
        "cause": verdict.cause(battle)[0] or None if world.winner == COMPUTER else None,
        "ground": maps.format_rows(world.ground),
    }
    for side, name in enumerate(_SIDES):
        game[name] = {
            "castle": _name(world.castles[side]),
            "walls": world.walls[side],
            "gold": world.coins(side),
            "tax": 10 * world.tax[side],
            "land": world.acreage(side),
            "soldiers": [
                {
                    "id": each,
                    "cell": _name(world.cell[each]),
                    "strength": world.strength[each],
                    "order": _ORDERS[world.order[each]],
                    "target": _name(world.target[each]) if world.order[each] else None,
                }
                for each in world.army(side)
            ],
        }
    return game
