"""Repetitions on the search's path and in the game before it."""

from .board import GOTE_HAND_KEY, IN_CHECK, KEY_MASK, SENTE_HAND_KEY
from .hashing import NO_SCORE
from .state import DECIDED, FOUL, PAST_PLIES, Frame, Search

_CONTEMPT = 30  # the engine would rather play on than repeat an even position
_NEAR = 16  # deep in the tree, longer cycles are too rare to pay for the search
_PER_HANDOVER = pow(SENTE_HAND_KEY - GOTE_HAND_KEY, -1, KEY_MASK + 1)  # to divide by it


def all_checks(search: Search, newest: int, oldest: int) -> bool:
    """Whether every other position of a stretch had its side to move in check."""
    for index in range(newest, oldest, -2):  # noqa: SIM110
        if not search.keys[index] & IN_CHECK:
            return False
    return True


def dominance_score(search: Search, frame: Frame, key_change: int) -> int:
    """A bound, if only a piece has changed hands since an earlier node. Else NO_SCORE.

    Whoever gave it away has gained nothing by those moves. The keys show this, as they are linear.
    """
    gained = ((key_change & KEY_MASK) * _PER_HANDOVER) & KEY_MASK  # by Side.hand of sente
    if search.position.side:
        gained = -gained & KEY_MASK
    lost = -gained & KEY_MASK
    if not gained or not -DECIDED < frame.beta < DECIDED:
        return NO_SCORE
    if not gained & (gained - 1):
        return frame.beta
    return NO_SCORE if lost & (lost - 1) else frame.alpha


def repetition_score(search: Search, frame: Frame) -> int:
    """For the side to move in a position seen before, else NO_SCORE. One repeat counts as four."""
    here = PAST_PLIES + search.ply
    key = search.keys[here]
    span = frame.since_pass if search.ply <= 2 else min(frame.since_pass, _NEAR)
    repeats = 0
    for before in range(here - 4, here - span - 1, -2):
        if search.keys[before] == key:
            if all_checks(search, here, before):
                return FOUL
            if not all_checks(search, here - 1, before):
                return _CONTEMPT if search.ply & 1 else -_CONTEMPT
            repeats += 1
        elif before >= PAST_PLIES and not (frame.on_pv or search.classic):
            score = dominance_score(search, frame, key - search.keys[before])
            if score != NO_SCORE:
                return score
    # The checker is to move, and may yet do something else, until the fourth time.
    return -FOUL if repeats >= 3 else NO_SCORE
