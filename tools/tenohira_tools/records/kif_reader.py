"""Reads KIF and KI2, which differ only in how a move is written."""

import re
from collections.abc import Callable

from tenohira.games.shogi.codes import GOTE, SENTE, square_at
from tenohira.games.shogi.game import IMPASSE, INTERRUPTED
from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.notation import PIECE_NAMES, RANK_NAMES
from tenohira.games.shogi.record import Record, RecordError
from tenohira.games.shogi.sfen import START_SFEN
from tenohira_tools.records import endings
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.diagram import Diagram
from tenohira_tools.records.text import narrow, quote
from tenohira_tools.records.written_move import SAME_SQUARE, WrittenMove

_PIECES = {name: piece for piece, name in enumerate(PIECE_NAMES) if name}
_OTHER_NAMES = {"王": "玉", "竜": "龍", "全": "成銀", "圭": "成桂", "杏": "成香"}
_PIECES |= {other: _PIECES[name] for other, name in _OTHER_NAMES.items()}
_PRESETS = {row[1]: row[0] for row in HANDICAPS} | {"飛落ち": "HI", "左香落ち": "KY"}
_SIDES = dict.fromkeys("▲▼☗先下", SENTE) | dict.fromkeys("△▽☖後上", GOTE)
_OLD_WORDS = str.maketrans("行入", "上上")

# These see a line with ASCII digits and signs, and with single spaces.
_MARK = "[▲▼☗△▽☖]"
_MOVE = (
    rf"(?P<mark>{_MARK})? ?(?:(?P<file>[1-9]) ?(?P<rank>[1-9{RANK_NAMES}]) ?同?|[同仝]) ?"
    rf"(?P<piece>{'|'.join(_PIECES)})(?P<words>[左右直上引寄行入]{{0,2}})(?P<action>不成|[成生打])?"
    r"(?: ?\((?P<origin>[1-9][1-9]|00)\))?"
)
_CLOCK = r"(?:\( ?(?P<clock>\d{1,8}(?: ?: ?\d{1,8}){1,2})(?:\.\d+)? ?(?:/[\d :.]*)?\))?"
_NUMBERED_MOVE = re.compile(rf"(?P<number>\d{{1,6}})\.? ?(?P<move>{_MOVE}) ?{_CLOCK} ?\+?")
_NUMBERED_END = re.compile(
    rf"(?:\d{{1,6}}\.? ?)?{_MARK}?(?P<word>{'|'.join(endings.KIF_WORDS)}) ?{_CLOCK} ?\+?"
)
_BARE_MOVE = re.compile(rf" ?(?P<move>{_MOVE})")
_MEANT_AS_MOVE = re.compile(rf"\d+ (?:\d[{RANK_NAMES}]|同|\S+\(\d\d\))|{_MARK} ?[\d同]")
_VARIATION = re.compile(r"変化 ?: ?(\d{1,6}) ?手目?")
_HAND = re.compile(r"([先下後上])手の持ち?駒 ?:(.*)")
_TURN = re.compile(r"([先下後上])手番")
_DIVIDER = re.compile("手数 ?[-ー]")
_DECORATION = re.compile(r"手数 ?= ?\d.*|\+-+\+|9 ?8 ?7 ?6 ?5 ?4 ?3 ?2 ?1|盤面[反回]転")
_HEADER = re.compile(r"([^:：]{1,100})[:：](.*)", re.DOTALL)


def read(lines: list[str], warnings: list[str]) -> list[Record]:
    reader = _Reader(warnings)
    for number, line in enumerate(lines, 1):
        reader.builder.where = f"line {number}"
        reader.read_line(line)
    return [reader.finish()]


def is_plain_header(key: str) -> bool:
    """Whether a header with this name is read back as such, and by no reader as anything else."""
    text = narrow(key)
    special = re.match(rf"[\d*#&|+]|{_MARK}|まで|変化|手合割|手数.|[先下後上]手(番|の持)", text)
    return bool(text) and not special and ":" not in text and len(key) <= 100


class _Reader:
    def __init__(self, warnings: list[str]) -> None:
        self.builder = Builder(warnings)
        self.diagram = Diagram()
        self.handicap = ""
        self.past_titles = False
        self.start_where = "line 1"  # of the header or diagram that gives the start position
        self.skipped_plies = 0  # a game that starts from a diagram may number its moves on

    def read_line(self, line: str) -> None:
        builder = self.builder
        text = " ".join(narrow(line).split())
        if text.startswith("*"):
            builder.comment(line.lstrip()[1:])
        elif text.startswith("&"):
            builder.comment(line.strip())  # a bookmark
        elif _DIVIDER.match(text):
            self.past_titles = True
        elif not text or text.startswith("#") or _DECORATION.fullmatch(text):
            pass
        elif not (self._read_play(text) or self._read_start(text) or self._read_header(line)):
            if builder.begun or self.past_titles or _MEANT_AS_MOVE.match(text):
                raise builder.error(f"cannot read {quote(line)}")
            builder.title(line.strip())

    def finish(self) -> Record:
        self._begin()
        return self.builder.finish()

    def _read_play(self, text: str) -> bool:
        if match := _NUMBERED_MOVE.fullmatch(text):
            self._begin()
            self._numbered_move(match)
        elif match := _NUMBERED_END.fullmatch(text):
            self._begin()
            self._end(match["word"])
        elif match := _VARIATION.fullmatch(text):
            self._begin()
            self._variation(int(match[1]))
        elif re.match(r"まで ?\d", text):
            self._begin()
            self._summary(text)
        elif re.match(_MARK, text) and _BARE_MOVE.match(text):
            self._begin()
            self._bare_moves(text)
        else:
            return False
        return True

    def _read_start(self, text: str) -> bool:
        hand, turn = _HAND.fullmatch(text), _TURN.fullmatch(text)
        handicap = re.fullmatch("手合割 ?: ?(.*)", text)
        if not (hand or turn or handicap or text.startswith("|")):
            return False
        if self.builder.begun:
            raise self.builder.error(f"{quote(text)} comes after the moves have begun")
        self.start_where = self.builder.where
        if handicap:
            self.handicap = handicap[1]
        elif turn:
            self.diagram.side = _SIDES[turn[1]]
        elif hand:
            self._located(lambda: self.diagram.set_hand(_SIDES[hand[1]], hand[2]))
        else:
            self._located(lambda: self.diagram.add_row(text))
        return True

    def _read_header(self, line: str) -> bool:
        match = _HEADER.fullmatch(line.strip())
        # The clock of a misspelled move has a colon too.
        if not match or not is_plain_header(match[1]) or _MEANT_AS_MOVE.match(narrow(line)):
            return False
        self.builder.header(match[1], match[2])
        return True

    def _located(self, action: Callable[[], object]) -> None:
        try:
            action()
        except ValueError as error:
            raise self.builder.error(str(error))

    def _begin(self) -> None:
        builder = self.builder
        if not builder.begun:
            where, builder.where = builder.where, self.start_where
            try:
                sfen = self._start_sfen()
            except ValueError as error:
                raise builder.error(str(error))
            builder.begin(sfen)
            builder.where = where

    def _start_sfen(self) -> str:
        name = self.handicap + "ち" if self.handicap.endswith("落") else self.handicap
        preset = _PRESETS.get(name or "平手")
        if self.diagram.rows:
            return self.diagram.sfen(SENTE if preset in (None, "HIRATE") else GOTE)
        if not preset:
            raise RecordError(f"the handicap {quote(name)} is unknown, and no diagram follows")
        if any(self.diagram.hands) or self.diagram.holds_the_rest is not None:
            raise RecordError("there are pieces in hand, but no diagram")
        if preset == "HIRATE" and self.diagram.side == GOTE:
            return START_SFEN.replace(" b ", " w ")
        return handicap_sfen(preset)

    def _numbered_move(self, match: re.Match[str]) -> None:
        builder = self.builder
        number, plies = int(match["number"]), len(builder.game.moves)
        if self.diagram.rows and not plies and not builder.number:
            self.skipped_plies = number - 1
        expected = self.skipped_plies + plies + 1
        builder.play(_written_move(match))
        if number > expected:
            raise builder.error(f"move {number} stands where move {expected} should")
        if number < expected:
            builder.warn(f"move {expected} is numbered {number}")
        if match["clock"]:
            parts = reversed(match["clock"].split(":"))
            builder.time(sum(int(part) * 60**place for place, part in enumerate(parts)))

    def _bare_moves(self, text: str) -> None:
        offset = 0
        while match := _BARE_MOVE.match(text, offset):
            self.builder.play(_written_move(match))
            offset = match.end()
        rest = text[offset:].strip()
        if match := _NUMBERED_END.fullmatch(rest):
            self._end(match["word"])
        elif rest.startswith("まで"):
            self._summary(rest)
        elif rest:
            raise self.builder.error(f"cannot read {quote(rest)}")

    def _end(self, word: str) -> None:
        ending = endings.from_kif_word(word, self.builder.side)
        if ending and not self.builder.line.ending:  # 投了 may be followed by 中断
            self.builder.end(ending)

    def _summary(self, text: str) -> None:
        """A terminal word outranks the summary, unless it is one that leaves the result open."""
        builder = self.builder
        ending, known = endings.from_summary(text, builder.side), builder.line.ending
        if not ending:
            builder.title(text)
        elif known and ending == (None, INTERRUPTED):
            pass  # 投了 may be followed by 中断
        elif known in (None, (None, IMPASSE)):
            builder.end(ending)
        elif known and known[0] != ending[0]:
            builder.warn(f"{quote(text)} disagrees with the word before it, which is kept")

    def _variation(self, number: int) -> None:
        """It belongs to the line just read, or else to its nearest ancestor with that move."""
        builder, plies = self.builder, number - self.skipped_plies - 1
        lines, ancestry = builder.record.lines, [builder.number]
        while ancestry[-1]:
            ancestry.append(lines[ancestry[-1]].parent)
        for one_past_the_end in (False, True):
            for candidate in ancestry:
                line = lines[candidate]
                length = len(line.moves) + bool(line.ending or one_past_the_end)
                if line.ply <= plies < line.ply + length:
                    builder.branch(candidate, plies)
                    return
        raise builder.error(f"there is no move {number} for this variation to replace")


def _written_move(match: re.Match[str]) -> WrittenMove:
    target, origin = SAME_SQUARE, match["origin"]
    if rank := match["rank"]:
        rank = int(rank) if rank.isdigit() else RANK_NAMES.index(rank) + 1
        target = square_at(int(match["file"]), rank)
    drop = match["action"] == "打" or origin == "00"
    return WrittenMove(
        text=match["move"].strip(),
        piece=_PIECES[match["piece"]],
        target=target,
        origin=square_at(int(origin[0]), int(origin[1])) if origin and origin != "00" else 0,
        drop=drop,
        promotes=match["action"] == "成",
        words=match["words"].translate(_OLD_WORDS),
        side=_SIDES.get(match["mark"]),
    )
