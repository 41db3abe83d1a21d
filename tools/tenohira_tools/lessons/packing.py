"""Writes lessons.bin. The firmware's `studying.lessons` describes it."""

import re
import struct
from collections import Counter
from collections.abc import Iterable, Sequence

from tenohira.games.shogi import codes
from tenohira.games.shogi.sfen import parse_sfen
from tenohira.games.shogi.studying.lessons import FIRST_PAIR, VERSION
from tenohira_tools.lessons.building import Lesson, Step, Texts

_STAND_IN = 0x10000  # no text has a character from here up


def _parts(parts: Iterable[bytes]) -> bytes:
    return b"".join(
        (bytes([len(part)]) if len(part) < 128 else struct.pack(">H", 0x8000 | len(part))) + part
        for part in parts
    )


def _sized(parts: Iterable[bytes]) -> bytes:
    data = _parts(parts)
    return struct.pack(">H", len(data)) + data


def _texts_of(step: Step) -> list[Texts]:
    return [step.text, step.right, step.wrong, *step.slips.values()]


class _Alphabet:
    """One language's: its characters beyond ASCII, then common runs while short codes last."""

    def __init__(self, texts: Sequence[str]) -> None:
        counts = Counter(each for text in texts for each in text if not each.isascii())
        entries = [each for each, _ in counts.most_common()]
        rest = "\n".join(texts)
        while len(entries) < FIRST_PAIR - 128 and (run := _best_run(rest)):
            entries.append(run)
            rest = rest.replace(run, "\n")
        self.table = b"".join(entry.encode().ljust(3, b"\0") for entry in entries)
        self._entries = entries

    def spell(self, text: str) -> bytes:
        for place, entry in enumerate(self._entries):
            text = text.replace(entry, chr(_STAND_IN + 128 + place))
        numbers = (ord(each) % _STAND_IN for each in text)
        return b"".join(
            bytes([code] if code < FIRST_PAIR else divmod(code + 255 * FIRST_PAIR, 256))
            for code in numbers
        )


def _best_run(text: str) -> str:
    """The two or three ASCII characters whose one code would save most."""
    savings = Counter(re.findall("(?=([ -~]{2}))", text))
    savings.update(2 * re.findall("(?=([ -~]{3}))", text))
    return max(savings, key=savings.__getitem__, default="")


class _Speller:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        pairs = [pair for lesson in lessons for pair in (lesson.title, lesson.wrong)]
        pairs += [pair for lesson in lessons for step in lesson.steps for pair in _texts_of(step)]
        self.alphabets = [_Alphabet(texts) for texts in zip(*pairs)]

    def spell(self, pairs: Iterable[Texts]) -> list[bytes]:
        return [each.spell(text) for pair in pairs for each, text in zip(self.alphabets, pair)]


def _step_bytes(step: Step, speller: _Speller) -> bytes:
    board, hands, side, _ = parse_sfen(step.sfen)
    contents = enumerate(hands + board[len(hands) :])
    pieces = b"".join(bytes(pair) for pair in contents if pair[1] not in (0, codes.WALL))
    turns = sorted(step.answers, key=lambda turn: turn != step.sfen)
    numbers = {turn: number for number, turn in enumerate(turns)} | {"": 0}

    def turn_bytes(turn: str) -> bytes:
        moves = step.answers[turn]
        return b"".join(
            struct.pack(">HHB", move, moves[move][0], numbers[moves[move][1]])
            for move in sorted(moves, key=lambda move: (move not in step.line[::2], move))
        )

    slips = struct.pack(f">{len(step.slips)}H", *step.slips)
    marks = bytes([side, step.shown, *step.stars])
    answers = _parts(map(turn_bytes, turns))
    return _sized([pieces, marks, answers, slips, *speller.spell(_texts_of(step))])


def file_bytes(lessons: Sequence[Lesson]) -> bytes:
    speller, entries, body = _Speller(lessons), [], b""
    for lesson in lessons:
        tasks = bytes(bool(step.answers) for step in lesson.steps)
        place = len(body).to_bytes(3, "big")
        entries.append(_parts([lesson.id.encode(), tasks, place, *speller.spell([lesson.title])]))
        body += _sized(speller.spell([lesson.wrong]))
        body += b"".join(_step_bytes(step, speller) for step in lesson.steps)
    alphabets = _sized(alphabet.table for alphabet in speller.alphabets)
    return b"TL" + bytes([VERSION]) + alphabets + _sized(entries) + body
