"""Says why a move was bad, where the solver proves a mate or a line shows a piece won."""

from micropython import const

from tenohira.games.shogi.coaching import findings as found
from tenohira.games.shogi.coaching.chances import DECIDED
from tenohira.games.shogi.codes import KIND, PAWN, target_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from tenohira.games.shogi.coaching.findings import Why
    from tenohira.games.shogi.coaching.probes import Moves, Opinion, Probes

_WORTH = b"\0\1\3\4\5\10\12\6"  # by kind, in pawns
_LEAST_GAIN = const(3)
_SHORTEST = const(7)  # plies, of a line that is played out
_LONGEST = const(12)
_PLAY_OUT_SHARE = const(16)
_SHOWN = const(4)  # plies, of a line that proves nothing


def explain(
    probes: "Probes", ply: int, good: "Opinion", bad: "Opinion", nodes: int
) -> "Generator[None, None, tuple[Why, Moves, Moves]]":
    """From the opinions of the better move and of the played one: the reason, and their lines.

    Both begin at `ply`, and the one that shows the reason is as long as that takes.
    """
    better, played = good[1], bad[1]
    if good[0] == DECIDED and (mate := (yield from probes.mate(ply, (), nodes, True))):
        if mate[0] != played[0]:
            why = found.MISSES_MATE, len(mate) * probes.solver.shortest, 0
            return why, mate, _shown(probes, ply, played)
    elif bad[0] == -DECIDED and (mate := (yield from probes.mate(ply, played[:1], nodes, True))):
        why = found.ALLOWS_MATE, len(mate) * probes.solver.shortest, 0
        return why, _shown(probes, ply, better), played[:1] + mate
    better, gains = yield from _play_out(probes, ply, better, nodes // _PLAY_OUT_SHARE)
    played, losses = yield from _play_out(probes, ply, played, nodes // _PLAY_OUT_SHARE)
    return material_reason(probes, ply, better, gains, played, losses)


def material_reason(
    probes: "Probes",
    ply: int,
    better: "Moves",
    gains: "list[int]",
    played: "Moves",
    losses: "list[int]",
) -> "tuple[Why, Moves, Moves]":
    """As `explain`, from two lines that are played out, and what each of their moves takes."""
    won, lost = _first_gain(gains, 0), _first_gain(losses, 1)
    lead = _worth(_balance(gains, 0)) - _worth(_balance(losses, 0))
    if lead >= _LEAST_GAIN:
        # A piece is not blamed on the move if the other line has it go the same way.
        if lost and _balance(gains, 1)[lost[1] & KIND] <= 0 and (not won or lost[0] >= won[0]):
            return (found.LOSES, lost[1], lost[2]), _shown(probes, ply, better), played[: lost[3]]
        if won and _balance(losses, 0)[won[1] & KIND] <= 0:
            game = probes.trail.go(ply)
            reason = found.MISSES_WINNING
            if ply and game.captures[-1]:
                # That may only have been the second half of an exchange.
                is_retaken = target_of(better[0]) == target_of(game.moves[-1])
                reason = (
                    found.MISSES_RETAKING if is_retaken and gains[0] & 15 == won[1] else reason
                )
            return (reason, won[1], won[2]), better[: won[3]], _shown(probes, ply, played)
    return (found.UNEXPLAINED, 0, 0), _shown(probes, ply, better), _shown(probes, ply, played)


def _shown(probes: "Probes", ply: int, line: "Moves") -> "Moves":
    """The start of a line. It does not stop in mid-exchange, where a piece would seem lost."""
    taken, end = probes.trail.go(ply, line).captures[ply:], _SHOWN
    while end < len(line) and taken[end - 1] and taken[end]:
        end += 1
    return line[:end]


def _play_out(
    probes: "Probes", ply: int, line: "Moves", nodes: int
) -> "Generator[None, None, tuple[Moves, list[int]]]":
    """Lengthen a line until it is quiet. With it comes what each move takes, if it gets so."""
    while True:
        game = probes.trail.go(ply, line)
        taken = list(game.captures[ply:])
        if len(line) >= _SHORTEST and not any(taken[-2:]) and not game.position.in_check():
            return line, taken
        longer = line
        if len(line) < _LONGEST:
            longer = (yield from probes.search(ply, line, nodes))[1][: len(line) + 2]
        if longer == line:
            return line, taken
        line = longer


def _balance(taken: "Sequence[int]", turn: int) -> "list[int]":
    """By kind, how many more the side that moves first (0) or second (1) has taken than lost."""
    counts = [0] * 8
    for index, piece in enumerate(taken):
        if piece:
            counts[piece & KIND] += 1 if index & 1 == turn else -1
    return counts


def _worth(counts: "list[int]") -> int:
    return sum([count * _WORTH[kind] for kind, count in enumerate(counts)])


def _first_gain(taken: "list[int]", turn: int) -> "tuple[int, int, int, int] | None":
    """Its worth, the piece, the one given for it or 0, and the plies that it takes.

    It counts when two quiet moves follow, and if the rest of the line does not give it back.
    """
    final = _balance(taken, turn)
    for plies in range(1, len(taken) - 1):
        if not taken[plies - 1] or taken[plies] or taken[plies + 1]:
            continue
        counts = _balance(taken[:plies], turn)
        worth = _worth(counts)
        if worth < _LEAST_GAIN or _worth(final) < max(worth - 2, _LEAST_GAIN):
            continue
        pieces = [piece & 15 for piece in taken[turn:plies:2] if counts[piece & KIND] > 0]
        given = [piece & 15 for piece in taken[1 - turn : plies : 2] if counts[piece & KIND] < 0]
        given = [piece for piece in given if piece & KIND > PAWN]
        worths = [_WORTH[piece & KIND] for piece in pieces]
        best = pieces[worths.index(max(worths))]
        if len(given) <= 1 and final[best & KIND] > 0:
            if given and _WORTH[given[0] & KIND] >= _WORTH[best & KIND]:
                return None  # two pieces for one, which no short sentence tells
            return worth, best, given[0] if given else 0, plies
    return None
