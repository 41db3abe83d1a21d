"""Scores each position of a game and marks its bad moves, in slices. See docs/coach.md.

A first pass sketches the graph. The second goes backwards, so that a position's score is the
better of two: what the move played turned out to be worth, and the best of the other moves.
"""

from micropython import const

from tenohira.games.shogi.coaching import findings as found
from tenohira.games.shogi.coaching.chances import DECIDED, chance
from tenohira.games.shogi.coaching.reasons import explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from tenohira.games.shogi.coaching.findings import Findings
    from tenohira.games.shogi.coaching.probes import Moves, Opinion, Probes
    from tenohira.games.shogi.position import Position

    Book = Callable[[Position], list[tuple[int, int]]]  # as engine.book.book_moves

PICO_NODES = const(17_000)  # for each move, on average and at most
# In points of the chance of winning.
_SUSPECT = const(7)
_INACCURACY = const(8)  # marked only with a reason
_MISTAKE = const(12)
_BLUNDER = const(25)
_LOPSIDED = const(30)  # where a side stays under this, a loss counts for two thirds
_SETTLED = const(2)  # so near a sure result, no move is searched again
_RUN = const(40)  # plies
_SHORT_MATE = const(5)  # one that is let go is marked, even if the game stays won
_MOST_ALTERNATIVES = const(2)
_SOLVED_TOGETHER = const(16)  # positions, since the solver wipes the engine's table


class Analyser:
    """It may be dropped after any slice: another goes on from the same findings."""

    def __init__(
        self, probes: "Probes", findings: "Findings", book: "Book", nodes: int = PICO_NODES
    ) -> None:
        self._probes = probes
        self._trail = probes.trail
        self._findings = findings
        self._book = book
        self._nodes = nodes
        self._solved_from = findings.plies

    def work(self) -> "Iterator[bool | None]":
        """Yields None after a slice, and True when the findings have changed."""
        findings, probes = self._findings, self._probes
        probes.nodes = findings.spent
        while not findings.finished():
            if len(findings.scores) <= findings.plies:
                yield from self._sketch(len(findings.scores))
            else:
                yield from self._judge(findings.waiting - 1)
                findings.waiting -= 1
            findings.spent = min(probes.nodes, 1 << 29)
            yield True

    def _score(self, ply: int, side: int) -> int:
        return self._findings.scores[ply] * (1 - 2 * side)

    def _set_score(self, ply: int, score: int) -> None:
        """For the side to move."""
        self._findings.set_score(ply, score * (1 - 2 * self._trail.mover(ply)))

    def _sketch(self, ply: int) -> "Iterator[None]":
        game = self._trail.go(ply)
        if ply == self._findings.plies and (outcome := game.outcome()):
            winner = outcome[0]
            score = 0 if winner is None else DECIDED if winner == game.position.side else -DECIDED
        else:
            score = (yield from self._probes.search(ply, (), self._nodes // 8))[0]
        self._set_score(ply, score)

    def _settle_last(self, ply: int) -> "Iterator[None]":
        """The last position has no later moves to learn from, and players resign long mates."""
        if not self._trail.go(ply).outcome():
            score, _ = yield from self._probes.weigh(ply, (), self._nodes, 2 * self._nodes)
            self._set_score(ply, score)

    def _find_mates(self, last: int) -> "Iterator[None]":
        self._solved_from = last - last % _SOLVED_TOGETHER
        for ply in range(self._solved_from, last + 1):
            is_known = self._score(ply, self._trail.mover(ply)) == DECIDED
            if not is_known and (yield from self._probes.mate(ply, (), self._nodes // 12)):
                self._set_score(ply, DECIDED)
            yield

    def _judge(self, ply: int) -> "Iterator[None]":
        """Settle the score before a move, when that after it is settled."""
        if ply == self._findings.plies - 1:
            yield from self._settle_last(ply + 1)
        if ply < self._solved_from:
            yield from self._find_mates(ply)
        side, played = self._trail.mover(ply), self._trail.moves[ply]
        other, after = self._score(ply, side), self._score(ply + 1, side)
        is_won = chance(after) >= 100 - _SETTLED
        is_lost = chance(max(other, after)) <= _SETTLED
        if other < DECIDED and not is_won and not is_lost:
            other = (yield from self._probes.search(ply, (), self._nodes // 3, (played,)))[0]
        if chance(other) - chance(after) >= _SUSPECT or after < other == DECIDED:
            position = self._trail.go(ply).position
            if not position.king(side) or played in [move for move, _ in self._book(position)]:
                other = after
            else:
                other = yield from self._examine(ply, other == DECIDED, after)
        self._set_score(ply, max(other, after))

    def _effort(self, ply: int) -> int:
        """For one search of a suspect: a share of what the moves before it will leave over."""
        suspects, before = 1 + ply // 24, chance(self._findings.scores[0])
        for score in self._findings.scores[:ply]:
            suspects += abs(before - (now := chance(score))) >= _SUSPECT
            before = now
        spare = self._nodes * (self._findings.plies - ply * 2 // 5) - self._probes.nodes
        return max(self._nodes // 3, min(spare // (3 * suspects), 4 * self._nodes))

    def _examine(self, ply: int, mates: bool, after: int) -> "Generator[None, None, int]":
        """Mark a suspect if longer searches agree. Returns what the best other move is worth.

        The played move gets the benefit of the doubt, and the better one must bear a second look.
        """
        probes, played = self._probes, (self._trail.moves[ply],)
        nodes = self._effort(ply)
        mate = (yield from probes.mate(ply, (), nodes // 2, True)) if mates else ()
        stays_won = 100 - chance(after) < _INACCURACY
        if mate[:1] == played or (mates and stays_won and not self._is_telling(ply, mate)):
            return DECIDED
        # Where one move is known to lead to mate, the other is asked as hard for it.
        mate_nodes = nodes if mates or after == -DECIDED else nodes // 8
        bad = yield from probes.weigh(ply, played, nodes, mate_nodes)
        if -DECIDED == after < bad[0] and probes.trail.go(ply).position.in_check():
            return after  # a mate too long to find again would hide behind any other escape too
        good, least = (DECIDED, mate), chance(max(after, bad[0]))
        if not mate:
            good = yield from self._alternative(ply, nodes, mate_nodes, least)
        loss = chance(good[0]) - least
        if min(chance(good[0]), 100 - least) < _LOPSIDED:
            loss = loss * 2 // 3
        if bad[0] == DECIDED or (loss < _INACCURACY and not mate):
            return max(good[0], bad[0])
        why, better, refutation = yield from explain(probes, ply, good, bad, nodes)
        if why[0] or loss >= _MISTAKE:
            grade = (loss >= _MISTAKE) + (loss >= _BLUNDER)
            self._findings.add_mark(ply, grade, why, better, refutation[1:])
        return good[0]

    def _alternative(
        self, ply: int, nodes: int, mate_nodes: int, to_beat: int
    ) -> "Generator[None, None, Opinion]":
        """The best move but the played one. If it turns out much worse, the next has its turn."""
        tried: Moves = (self._trail.moves[ply],)
        best: Opinion = -DECIDED, ()
        for _ in range(_MOST_ALTERNATIVES):
            hope, line = yield from self._probes.search(ply, (), nodes, tried)
            if chance(hope) < to_beat + _INACCURACY:
                return max(best, (hope, line))
            score, line = yield from self._probes.weigh(ply, line[:1], nodes, mate_nodes)
            if chance(hope) - chance(score) < _INACCURACY:
                return max(best, (min(score, (hope + score) // 2), line))
            best = max(best, (score, line))
            tried += line[:1]
        return best

    def _is_telling(self, ply: int, mate: "Moves") -> bool:
        """Whether to mark a mate that was let go at no cost. One mark does for a run of them."""
        for later in range(ply + 2, ply + _RUN, 2):
            if later in self._findings.marks:
                mark = self._findings.mark(later)
                if mark.why[0] == found.MISSES_MATE and len(mark.better) <= len(mate):
                    return False
        return 0 < len(mate) <= _SHORT_MATE
