"""A record's headers under their KIF names, which JKF shares and CSA is mapped to."""

import datetime
import re

from dateutil import parser

from tenohira.games.shogi.game import is_handicap
from tenohira.games.shogi.records.record import Record
from tenohira_tools.records import clocks
from tenohira_tools.records.text import narrow

START_DATE = "開始日時"
_DATE_KEYS = (START_DATE, "対局日")
_DATE = re.compile(
    r"(\d{4})\s?[-/.年]\s?(\d\d?)\s?[-/.月]\s?(\d\d?)日?(?:\s?\(.\))?"
    r"(?:[ T](\d\d?):(\d\d)(?::(\d\d))?(?!\d|:|\s?[AaPp][Mm]))?"
)
_OTHER_DATE = re.compile(r"(?=.*\b\d{4}\b)(\d\d?[-/.]\d\d?[-/.]\d{4}|.*[A-Za-z]{3})")
_JAPANESE_NAMES = {"You": "あなた", "Classic": "クラシック"}
_SIDE_KEYS = ("先手", "後手", "下手", "上手")
_SECOND_NAME = re.compile(r"[▲△☗☖]?([先後下上]手)\s?[:：]")
_BETWEEN_NAMES = re.compile(r"(\s(vs\.?|VS\.?|対|-))?[\s/／,、，;|]{0,20}$")


def side_titles(start: str) -> tuple[str, str]:
    return ("下手", "上手") if is_handicap(start) else ("先手", "後手")


def store(record: Record, key: str, value: str) -> None:
    """Names and the date have fields of their own. Any other header becomes a tag."""
    second = _SECOND_NAME.search(value[:200]) if key in _SIDE_KEYS else None
    if second and _SIDE_KEYS.index(second[1]) % 2 != _SIDE_KEYS.index(key) % 2:
        _store_name(record, key, _BETWEEN_NAMES.sub("", value[: second.start()]).strip())
        _store_name(record, second[1], value[second.end() :].strip())
    elif key in _SIDE_KEYS:
        _store_name(record, key, value)
    else:
        if key in _DATE_KEYS and (key == START_DATE or not record.date):
            record.date = parse_date(value) or record.date
        # A date that is spelled in some other way is kept as it was written, too.
        if value and not (key == START_DATE and narrow(value) == _format_date(record.date)):
            record.tags.append((key, value))


def listed(record: Record) -> list[tuple[str, str]]:
    """All the headers to write."""
    found = list(record.tags)
    if record.date and not any(
        key == START_DATE or (key in _DATE_KEYS and parse_date(value) == record.date)
        for key, value in found
    ):
        found.insert(0, (START_DATE, _format_date(record.date)))
    return found + list(zip(side_titles(record.start), (record.sente, record.gote)))


def name_time_control(record: Record) -> None:
    """Turn the clock of a game played on the board into the headers that other programs show."""
    clock = re.fullmatch(r"(\d+) (\d+) (\d+)", str(record.settings.get("clock")))
    if clock:
        record.tags += clocks.as_tags(*map(int, clock.groups()))


def name_players_in_japanese(record: Record) -> None:
    """The board stores its own players as You, Level 8 and Classic, whatever its language."""
    if "sente_level" in record.settings:
        record.sente, record.gote = japanese_name(record.sente), japanese_name(record.gote)


def japanese_name(name: str) -> str:
    level = re.fullmatch(r"Level (\d+)", name)
    return f"レベル{level[1]}" if level else _JAPANESE_NAMES.get(name, name)


def is_unclear_date(key: str, value: str) -> bool:
    """Whether a header gives the game's date as 03/07/2020, which is March or July."""
    text = narrow(value[:100])
    return key in _DATE_KEYS and len({found.month for found in _readings(text)}) > 1


def parse_date(text: str) -> str:
    """An ISO date, with as much of the time as is given. "" if it is none, or could be two."""
    text = narrow(text[:100])
    match = _DATE.match(text)
    if not match:
        return _parse_other_date(text)
    year, month, day, *clock = (int(part) for part in match.groups() if part)
    try:
        date = datetime.date(year, month, day).isoformat()
    except ValueError:
        return ""
    return f"{date} {':'.join(f'{part:02}' for part in clock)}".strip()


def _store_name(record: Record, key: str, name: str) -> None:
    if key in ("先手", "下手"):
        record.sente = name or record.sente
    else:
        record.gote = name or record.gote


def _parse_other_date(text: str) -> str:
    """Such as Sat Mar 07 2020 14:05:09 GMT+0100. The time stays that of the place."""
    readings = _readings(text)
    if not readings:
        return ""
    first, second = readings
    for parts in ("%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M", "%Y-%m-%d"):
        if first.strftime(parts) == second.strftime(parts):
            return first.strftime(parts)
    return ""


def _readings(text: str) -> list[datetime.datetime]:
    """A date read twice, with different guesses for whatever it leaves open."""
    if not _OTHER_DATE.match(text) or _DATE.match(text):
        return []
    text = text.partition(" (")[0]  # JavaScript adds the name of the time zone
    guesses = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 1, 2, 1, 1, 1))
    try:
        return [
            parser.parse(text, default=guess, dayfirst=bool(index), ignoretz=True)
            for index, guess in enumerate(guesses)
        ]
    except (ValueError, ArithmeticError):
        return []


def _format_date(date: str) -> str:
    return date.replace("-", "/")
