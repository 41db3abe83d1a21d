"""A game's time control, as KIF's headers and as CSA's."""

import re

_Tags = list[tuple[str, str]]

_MAIN, _BYOYOMI = "持ち時間", "秒読み"
_KIF_MAIN = re.compile(r"(\d{1,6})分(?:(\d\d?)秒)?(?:\+(\d{1,6})秒加算|切れ負け)?")
_KIF_BYOYOMI = re.compile(r"(\d{1,6})秒")


def as_tags(main: int, byoyomi: int, increment: int) -> _Tags:
    """All three are in seconds."""
    text = f"{main // 60}分" + (f"{main % 60}秒" if main % 60 else "")
    text += f"+{increment}秒加算" if increment else "" if byoyomi else "切れ負け"
    return [(_MAIN, text), (_BYOYOMI, f"{byoyomi}秒")] if byoyomi else [(_MAIN, text)]


def from_csa(key: str, value: str) -> _Tags:
    """The KIF headers for a CSA one. There are none unless it gives a time control."""
    if key == "TIME" and re.fullmatch(r"\d{1,6}\+\d{1,6}\+\d{1,6}", value):
        return as_tags(*map(int, value.split("+")))
    if key == "TIME_LIMIT" and (limit := re.fullmatch(r"(\d\d):([0-5]\d)\+(\d{2,6})", value)):
        hours, minutes, byoyomi = map(int, limit.groups())
        if hours or minutes or byoyomi:
            return as_tags(hours * 3600 + minutes * 60, byoyomi, 0)
    return []


def for_csa(tags: _Tags) -> _Tags:
    """The headers, with CSA's own in place of a time control that it can say exactly."""
    values = dict(tags)
    main = _KIF_MAIN.fullmatch(values.get(_MAIN, ""))
    if not main:
        return tags
    minutes, seconds, increment = (int(part or 0) for part in main.groups())
    given = _KIF_BYOYOMI.fullmatch(values.get(_BYOYOMI, ""))
    byoyomi = int(given[1]) if given else 0
    if seconds or increment:
        header = "TIME", f"{minutes * 60 + seconds}+{byoyomi}+{increment}"
    else:
        header = "TIME_LIMIT", f"{minutes // 60:02}:{minutes % 60:02}+{byoyomi:02}"
    if from_csa(*header) != [tag for tag in tags if tag[0] in (_MAIN, _BYOYOMI)]:
        return tags
    return [header if tag[0] == _MAIN else tag for tag in tags if tag[0] != _BYOYOMI]
