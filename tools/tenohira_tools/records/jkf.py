"""Reads and writes JKF, the JSON kifu format."""

import json
from typing import Any, TypeVar

from rsshogi.record import Record as LibraryRecord

from tenohira.games.shogi.codes import square_at
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.handicaps import handicap_sfen
from tenohira.games.shogi.records.record import UNKNOWN_TIME, Line, Record, RecordError
from tenohira.games.shogi.sfen import START_SFEN, format_move
from tenohira_tools.records import endings, handicaps, headers, limits
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.composed import game_from
from tenohira_tools.records.text import narrow, quote
from tenohira_tools.records.tree import depth_first, go_to, time_used, timed_moves
from tenohira_tools.records.written_move import (
    PIECE_CODES,
    SAME_SQUARE,
    WrittenMove,
    japanese_text,
)

_Json = dict[str, Any]
_Kind = TypeVar("_Kind")
_WORDS = {"L": "左", "C": "直", "R": "右", "U": "上", "M": "寄", "D": "引"}
_LETTERS = {word: letter for letter, word in _WORDS.items()} | {"打": "H"}
_KIND_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


def read(lines: list[str], warnings: list[str]) -> list[Record]:
    builder = Builder(warnings)
    top = next(index for index, line in enumerate(lines) if line.lstrip().startswith("{"))
    for number, line in enumerate(lines[:top], 1):
        builder.where = f"line {number}"
        if line.strip():
            builder.title(line.strip())
    text = "\n" * top + "\n".join(lines[top:]).lstrip()
    try:
        document, end = json.JSONDecoder(strict=False).raw_decode(text, top)
    except json.JSONDecodeError as error:
        raise RecordError(f"line {error.lineno}: this is not valid JSON: {error.msg}")
    except RecursionError:
        raise RecordError(f"variations may be nested {limits.MAX_NESTING} deep at most")
    except ValueError:
        raise RecordError("a number in the JSON is too long")
    for number, line in enumerate(text[end:].split("\n"), text.count("\n", 0, end) + 1):
        builder.where = f"line {number}"
        if set(line) & set("{}"):
            raise builder.error("this is not valid JSON: more follows the record's last brace")
        if line.strip():
            builder.warn(f"{quote(line)} comes after the record, and is left out")
    return [_Reader(builder).read(document)]


class _Reader:
    """JSON is often one long line, so a message gives a path, such as moves[12].forks[0][3]."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.waiting: list[tuple[str, object, int, int]] = []  # path, entries, parent, plies

    def read(self, document: _Json) -> Record:
        builder = self.builder
        builder.where = "header"
        header = self._expect(document.get("header") or {}, dict)
        for key, value in header.items():
            if key != "手合割" and value is not None:
                text = str(value) if isinstance(value, int | float) else value
                builder.header(self._text(key), self._text(text))
        builder.where = "initial"
        initial = self._expect(document.get("initial") or {}, dict)
        named = handicaps.starts_named(str(header.get("手合割"))) or [START_SFEN]
        builder.begin(self._start_sfen(initial) if initial else named[0])
        builder.where = "the top level"
        self._read_line("moves", self._member(document, "moves"))
        while self.waiting:
            builder.where, entries, parent, plies = self.waiting.pop()
            path = builder.where
            builder.branch(parent, plies)
            self._read_line(path, entries)
        return builder.finish()

    def _expect(self, value: object, kind: type[_Kind]) -> _Kind:
        if kind is int and isinstance(value, float) and value.is_integer():
            value = int(value)
        if not isinstance(value, kind):
            raise self.builder.error(
                f"{quote(json.dumps(value, ensure_ascii=False))} should be {_KIND_NAMES[kind]}"
            )
        return value

    def _member(self, holder: object, key: str, path: str = "") -> object:
        """The value of a key that must be there. `path` leads from `where` to its holder."""
        value = self._expect(holder, dict).get(key)
        if value is None:
            raise RecordError(f"{self.builder.where}{path}: the key '{key}' is missing")
        return value

    def _text(self, value: object) -> str:
        """JSON can spell half of a surrogate pair, which no file can hold."""
        return self._expect(value, str).encode(errors="replace").decode()

    def _start_sfen(self, initial: _Json) -> str:
        if initial.get("data") or self._member(initial, "preset") == "OTHER":
            self._check_position(self._member(initial, "data"))
            position = {"preset": "OTHER", "data": initial["data"]}
            text = json.dumps({"header": {}, "initial": position, "moves": [{}]})
            try:
                return LibraryRecord.from_jkf_str(text).init_position_sfen
            except ValueError as error:
                raise self.builder.error(f"the position cannot be read: {quote(str(error))}")
        try:
            return handicap_sfen(str(initial.get("preset")))
        except KeyError as error:
            raise self.builder.error(f"the preset {quote(error.args[0])} needs a position")

    def _check_position(self, data: object) -> None:
        """rsshogi does not say where a key is missing, and takes some for zero."""
        board, _, _ = (self._member(data, key, ".data") for key in ("board", "color", "hands"))
        for file, column in enumerate(self._expect(board, list)):
            for rank, piece in enumerate(self._expect(column, list)):
                for key in ("color", "kind") if piece else ():
                    self._member(piece, key, f".data.board[{file}][{rank}]")

    def _read_line(self, path: str, entries: object) -> None:
        builder = self.builder
        builder.where = path
        for index, item in enumerate(self._expect(entries, list)):
            builder.where = f"{path}[{index}]"
            entry, plies = self._expect(item, dict), len(builder.game.moves)
            if entry.get("move") is not None:
                builder.play(self._written_move(self._expect(entry["move"], dict)))
                self._read_time(entry.get("time"))
            elif entry.get("special") is not None:
                self._end(self._expect(entry["special"], str))
            elif unknown := set(entry) - {"move", "special", "comments", "forks", "time"}:
                raise builder.error(f"{quote(min(unknown))} is neither a move nor an ending")
            elif plies and not entry.get("comments") and not entry.get("forks"):
                self._member(entry, "move")
            for comment in self._expect(entry.get("comments") or [], list):
                builder.comment(self._text(comment))
            forks = list(enumerate(self._expect(entry.get("forks") or [], list)))
            for number, fork in reversed(forks):
                where = f"{builder.where}.forks[{number}]"
                self.waiting.append((where, fork, builder.number, plies))

    def _end(self, word: str) -> None:
        side = self.builder.side
        ending = endings.from_csa_word(word.lstrip("%"), side) or endings.from_kif_word(word, side)
        if not ending:
            raise self.builder.error(f"the ending {quote(word)} is unknown")
        if not self.builder.line.ending:
            self.builder.end(ending)

    def _written_move(self, move: _Json) -> WrittenMove:
        code = narrow(self._expect(self._member(move, "piece", ".move"), str)).upper()
        if not code or code not in PIECE_CODES:
            raise self.builder.error(f"the piece {quote(code)} is unknown")
        to, origin = move.get("to"), move.get("from")
        if not move.get("same"):
            to = self._member(move, "to", ".move")
        relative = self._expect(move.get("relative") or "", str)
        target, target_text = self._square(to, "to") if to is not None else (SAME_SQUARE, "same")
        origin, origin_text = self._square(origin, "from") if origin else (0, "")
        return WrittenMove(
            text=origin_text + target_text + code,
            piece=PIECE_CODES.index(code),
            target=target,
            origin=origin,
            # Without an origin it is a drop, except in files made straight from KI2.
            drop=not origin and "H" in relative,
            promotes=bool(move.get("promote")),
            words="".join(_WORDS.get(letter, "") for letter in relative[:3]),
            side=None if move.get("color") is None else self._expect(move["color"], int),
        )

    def _square(self, place: object, key: str) -> tuple[int, str]:
        file, rank = (
            self._expect(self._member(place, axis, f".move.{key}"), int) for axis in "xy"
        )
        if not (1 <= file <= 9 and 1 <= rank <= 9):
            raise self.builder.error(f"{quote(str(place))} is not a square")
        return square_at(file, rank), f"{file}{rank}"

    def _read_time(self, time: object) -> None:
        now = time.get("now") if isinstance(time, dict) else time
        if not now:
            return
        units = {"h": 3600, "m": 60, "s": 1}
        try:
            clock = self._expect(now, dict)
            seconds = sum(self._expect(clock.get(unit) or 0, int) * units[unit] for unit in units)
        except RecordError:
            seconds = -1
        if seconds < 0:
            self.builder.odd_time(json.dumps(now, ensure_ascii=False))
        else:
            self.builder.time(seconds)


def write(record: Record) -> str:
    game = game_from(record.start)
    entries: dict[int, list[_Json]] = {}
    for number in depth_first(record):
        line = record.lines[number]
        go_to(game, record, line, line.ply)
        entries[number] = _entries(record, line, game)
        if number and entries[number]:
            siblings = entries[line.parent]
            index = line.ply - record.lines[line.parent].ply
            if index == len(siblings):  # it goes on where its parent stops
                siblings.append({"special": "CHUDAN"})
            siblings[index].setdefault("forks", []).append(entries[number])
    opening = _with_comment({}, record.main.comments.get(0))
    document = {
        "header": {key: value for key, value in headers.listed(record) if value},
        "initial": json.loads(LibraryRecord(record.start).to_jkf())["initial"],
        "moves": [opening, *entries[0]],
    }
    return json.dumps(document, ensure_ascii=False) + "\n"


def _entries(record: Record, line: Line, game: Game) -> list[_Json]:
    """rsshogi describes the moves, but gives one word where two are needed."""
    before = [game.pop()] if game.moves else []  # so that it can say "same"
    moves = [format_move(move) for move in (*before, *line.moves)]
    described = LibraryRecord.from_usi_main_line(game.position.sfen(), moves).to_jkf()
    found = [entry for entry in json.loads(described)["moves"] if "move" in entry][len(before) :]
    game.extend(before)
    used, spare = time_used(record, line), type(game.position)()
    for ply, (entry, (move, seconds)) in enumerate(zip(found, timed_moves(line)), line.ply):
        text = japanese_text(game.position, move, game.last_move(), spare)
        if letters := "".join(_LETTERS.get(word, "") for word in text):
            entry["move"]["relative"] = letters
        game.push(move)
        if seconds != UNKNOWN_TIME:
            used[ply % 2] += seconds
            total = used[ply % 2]
            entry["time"] = {
                "now": {"m": seconds // 60, "s": seconds % 60},
                "total": {"h": total // 3600, "m": total // 60 % 60, "s": total % 60},
            }
        _with_comment(entry, line.comments.get(ply + 1))
    if line.ending:
        side = (game.first_side + line.ply + len(line.moves)) % 2
        found.append({"special": endings.csa_word(line.ending, side)})
    if found and line is not record.main and line.ply in line.comments:
        # A variation has no entry for a comment above its first move, so that move takes it.
        found[0]["comments"] = line.comments[line.ply].split("\n") + found[0].get("comments", [])
    return found


def _with_comment(entry: _Json, comment: str | None) -> _Json:
    if comment is not None:
        entry["comments"] = comment.split("\n")
    return entry
