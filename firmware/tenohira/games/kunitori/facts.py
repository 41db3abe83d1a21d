"""The `game` object of a script's `state` line."""

from tenohira.games.kunitori import clans, envoys, generals
from tenohira.games.kunitori.realm import ATTACK, WIN_OVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.games.kunitori.campaign import Campaign
    from tenohira.games.kunitori.commander import Commander

_KINDS = ("develop", "recruit", "fortify", "move", "attack", "truce", "win-over")
_SEASONS = ("spring", "summer", "autumn", "winter")


def _clan_id(clan: "int | None") -> "str | None":
    return None if clan is None or clan == clans.NOBODY else clans.NAMES[clan][0].lower()


def _general_id(general: int) -> "str | None":
    return None if general == generals.NONE else generals.names(general)[0]


def describe(game: "Campaign", commander: "Commander") -> "dict[str, Any]":
    realm, atlas, march = game.realm, game.realm.atlas, commander.march
    plan = None
    if march:
        kind, _, target, troops = march
        chance = realm.forecast(march)[0]
        plan = {
            "to": atlas.id(target),
            "troops": troops,
            "chance": chance if kind == ATTACK else None,
        }
    elif commander.envoy:
        kind, _, target, _ = commander.envoy
        chance = 100 * realm.allows(commander.envoy)
        if chance and kind == WIN_OVER:
            chance = envoys.willingness(realm, target)
        plan = {"to": atlas.id(target), "troops": 0, "chance": chance}
    peace, everyone = realm.truces, range(clans.COUNT)
    return {
        "turn": realm.turn,
        "season": _SEASONS[realm.season()],
        "shogun": _clan_id(realm.shogun()),
        "generals": [_general_id(general) for general in realm.staff.of(game.player)],
        "truces": {
            _clan_id(other): peace.between(game.player, other)
            for other in peace.partners(game.player)
        },
        "offers": [_clan_id(other) for other in everyone if peace.offers[other]],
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
                "general": _general_id(realm.staff.at[each]),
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
