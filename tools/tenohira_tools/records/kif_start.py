"""The start position of a KIF or KI2 record, from a handicap's name or a diagram."""

import re

from tenohira.games.shogi.codes import GOTE, SENTE, owner_bit
from tenohira.games.shogi.game import is_handicap
from tenohira.games.shogi.records.record import RecordError
from tenohira.games.shogi.sfen import START_SFEN, parse_sfen
from tenohira_tools.records import handicaps
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.diagram import Diagram
from tenohira_tools.records.text import quote
from tenohira_tools.records.written_move import WrittenMove

SIDES = dict.fromkeys("▲▼☗先下", SENTE) | dict.fromkeys("△▽☖後上", GOTE)

_HAND = re.compile(r"([先下後上])手の持ち?駒 ?:(.*)")
_TURN = re.compile(r"([先下後上])手番")
_HANDICAP = re.compile("手合割 ?: ?(.*)")
# By the meaning that each gives to 三枚落ち.
_SOURCES = (re.compile("Kifu for|柿木"), re.compile("lishogi", re.IGNORECASE))


class Start:
    """Collects the lines that bear on the start, until the first move makes it needed."""

    def __init__(self, builder: Builder, meaning: int) -> None:
        self.diagram = Diagram()
        self.is_disputed = False  # whether programs mean different positions by its name
        self._builder = builder
        self._meaning = meaning
        self._name = ""
        self._source: int | None = None
        self._has_giver = False  # whether a side is called 上手 or 下手
        self._where = "line 1"

    def read(self, text: str) -> bool:
        """Take a line, if it is about the start."""
        builder = self._builder
        hand, turn, name = _HAND.fullmatch(text), _TURN.fullmatch(text), _HANDICAP.fullmatch(text)
        if not (hand or turn or name or text.startswith("|")) or builder.is_over:
            return False
        if builder.begun:
            raise builder.error(f"{quote(text)} comes after the moves have begun")
        self._where = builder.where
        self.note_title(text)
        try:
            if name:
                self._name = name[1]
            elif turn:
                self.diagram.side = SIDES[turn[1]]
            elif hand:
                self.diagram.set_hand(SIDES[hand[1]], hand[2])
            else:
                self.diagram.add_row(text)
        except ValueError as error:
            raise builder.error(str(error))
        return True

    def note_title(self, text: str) -> None:
        self._has_giver |= text.startswith(("上手", "下手"))

    def note_source(self, text: str) -> None:
        for meaning, source in enumerate(_SOURCES):
            if self._source is None and source.search(text):
                self._source = meaning

    def meaning_by_source(self, warnings: list[str]) -> int:
        if self._source is None:
            warnings.append(
                f"{self._where}: {self._name} is read as lacking the lance on 1一. In lishogi "
                "it lacks the one on 9一, and neither the moves nor the headers tell which"
            )
        return self._source or 0

    def begin(self, first: WrittenMove | None = None) -> None:
        builder = self._builder
        if not builder.begun:
            where, builder.where = builder.where, self._where
            try:
                sfen = self._sfen(first)
            except ValueError as error:
                raise builder.error(str(error))
            builder.begin(sfen)
            builder.where = where

    def _sfen(self, first: WrittenMove | None) -> str:
        diagram, starts = self.diagram, handicaps.starts_named(self._name or "平手")
        if diagram.rows:
            return diagram.sfen(self._side_of_diagram(starts not in ([], [START_SFEN]), first))
        if not starts:
            raise RecordError(
                f"the handicap {quote(self._name)} is unknown, and no diagram follows"
            )
        if any(diagram.hands) or diagram.holds_the_rest is not None:
            raise RecordError("there are pieces in hand, but no diagram")
        if starts == [START_SFEN] and diagram.side == GOTE:
            return START_SFEN.replace(" b ", " w ")
        self.is_disputed = len(starts) > 1
        return starts[self._meaning]

    def _side_of_diagram(self, is_named: bool, first: WrittenMove | None) -> int:
        """With no line for the turn it is sente's, but handicap games often leave it out."""
        sfen = self.diagram.sfen(GOTE)
        is_opening = is_handicap(sfen) and sfen.split()[0] not in START_SFEN
        if not (is_named or is_opening or self._has_giver):
            return SENTE
        mover = _mover(sfen, first) if first else None
        if mover is not None:
            return mover
        return GOTE if is_named or (is_opening and self._has_giver) else SENTE


def _mover(sfen: str, move: WrittenMove) -> int | None:
    """The side that a move belongs to, if only one could have played it."""
    if move.side is not None:
        return move.side
    board, hands, _, _ = parse_sfen(sfen)
    if move.origin:
        able = [board[move.origin] == move.piece | owner_bit(side) for side in (SENTE, GOTE)]
    else:
        able = [move.drop and hands[side * 8 + move.piece % 8] > 0 for side in (SENTE, GOTE)]
    return able.index(True) if able.count(True) == 1 else None
