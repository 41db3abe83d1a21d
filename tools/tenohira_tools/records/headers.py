"""A record's headers under their KIF names, which JKF shares and CSA is mapped to."""

import datetime
import re

from tenohira.games.shogi.game import is_handicap
from tenohira.games.shogi.record import Record
from tenohira_tools.records.text import narrow

START_DATE = "開始日時"
_DATE_KEYS = (START_DATE, "対局日")
_DATE = re.compile(
    r"(\d{4})\s?[-/.年]\s?(\d\d?)\s?[-/.月]\s?(\d\d?)日?(?:\s?\(.\))?"
    r"(?:[ T](\d\d?):(\d\d)(?::(\d\d))?(?!\d|:|\s?[AaPp][Mm]))?"
)


def side_titles(start: str) -> tuple[str, str]:
    return ("下手", "上手") if is_handicap(start) else ("先手", "後手")


def store(record: Record, key: str, value: str) -> None:
    """Names and the date have fields of their own. Any other header becomes a tag."""
    if key in ("先手", "下手"):
        record.sente = value or record.sente
    elif key in ("後手", "上手"):
        record.gote = value or record.gote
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
    """Turn the clock of a game played on the board into the header that other programs show."""
    clock = re.fullmatch(r"(\d+) (\d+) (\d+)", str(record.settings.get("clock")))
    if clock:
        main, byoyomi, increment = map(int, clock.groups())
        extra = f"+{byoyomi}秒" if byoyomi else f"+{increment}秒加算" if increment else "切れ負け"
        record.tags.append(("持ち時間", f"{main // 60}分{extra}"))


def parse_date(text: str) -> str:
    """An ISO date, with as much of the time as is given. "" unless the year comes first."""
    match = _DATE.match(narrow(text[:100]))
    if not match:
        return ""
    year, month, day, *clock = (int(part) for part in match.groups() if part)
    try:
        date = datetime.date(year, month, day).isoformat()
    except ValueError:
        return ""
    return f"{date} {':'.join(f'{part:02}' for part in clock)}".strip()


def _format_date(date: str) -> str:
    return date.replace("-", "/")
