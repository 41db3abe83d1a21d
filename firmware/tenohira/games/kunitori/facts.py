"""The `game` object of a script's `state` line."""

from tenohira.games.kunitori import battle, clans
from tenohira.games.kunitori.realm import ATTACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.games.kunitori.campaign import Campaign
    from tenohira.games.kunitori.commander import Commander

_KINDS = ("develop", "recruit", "fortify", "move", "attack")


def _clan_id(clan: "int | None") -> "str | None":
    return None if clan is None or clan == clans.NOBODY else clans.NAMES[clan][0].lower()


def describe(game: "Campaign", commander: "Commander") -> "dict[str, Any]":
    realm, atlas, march = game.realm, game.realm.atlas, commander.march
    plan = None
    if march:
        kind, _, target, troops = march
        chance = battle.forecast(troops, realm.troops[target], realm.castle[target])[0]
        plan = {
            "to": atlas.id(target),
            "troops": troops,
            "chance": chance if kind == ATTACK else None,
        }
    return {
        "turn": realm.turn,
        "level": game.level,
        "clan": _clan_id(game.player),
        "to_move": _clan_id(realm.clan),
        "winner": _clan_id(realm.winner),
        "orders": realm.orders,
        "gold": realm.gold[game.player],
        "selected": atlas.id(commander.chosen) if commander.chosen >= 0 else None,
        "order": plan,
        "provinces": {
            atlas.id(each): {
                "owner": _clan_id(realm.owner[each]),
                "income": realm.income[each],
                "troops": realm.troops[each],
                "castle": realm.castle[each],
                "neighbours": [atlas.id(other) for other in atlas.neighbours[each]],
            }
            for each in range(atlas.count)
        },
        "report": [
            [
                _clan_id(clan),
                _KINDS[kind],
                atlas.id(target if kind >= _KINDS.index("move") else at),
            ]
            for clan, kind, at, target, _, _ in game.deeds
        ],
    }
