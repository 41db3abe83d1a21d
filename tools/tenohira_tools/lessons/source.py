"""Reads the lesson files into lessons, steps and fields. It knows their layout, but no shogi."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tenohira_tools.errors import ToolError
from tenohira_tools.text_files import read_lines

_SCENE = ("board", "mine", "theirs", "hand", "their hand", "star", "text")
_KEYS = {
    "lesson": ("title", "wrong"),
    "page": (*_SCENE, "show"),
    "task": (*_SCENE, "alone", "play", "goal", "wrong", "right"),
}
_LINE = re.compile(r"([^:：]*)[:：](.*)")


@dataclass(frozen=True)
class Field:
    """`key: value`. In `wrong MOVE: ...` the move is the `detail`."""

    place: str
    key: str
    value: str
    detail: str = ""

    def error(self, fault: object) -> ToolError:
        return ToolError(f"{self.place}: {fault}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise self.error(error) from None

    def words(self) -> list[str]:
        """Full-width letters and digits count as plain ones, and a comma as a space."""
        plain = unicodedata.normalize("NFKC", self.value)
        return re.sub(r"[,、]", " ", re.sub(r"同\s+", "同", plain)).split()

    def texts(self) -> tuple[str, str]:
        spaced = re.sub("[ \t\xa0]+", " ", self.value)
        texts = [text.strip() for text in re.split(r"[|｜]", spaced)]
        if len(texts) != 2 or not all(texts):
            raise self.error(f"write {self.key}: English | 日本語, with one | between the two")
        return texts[0], texts[1]


@dataclass
class Block:
    """A lesson, a page or a task: its opening line, and the fields under it."""

    head: Field
    fields: list[Field] = field(default_factory=list)
    steps: list["Block"] = field(default_factory=list)

    def all(self, key: str) -> list[Field]:
        return [each for each in self.fields if each.key == key]

    def get(self, key: str) -> Field | None:
        return next((each for each in self.all(key) if not each.detail), None)

    def need(self, key: str) -> Field:
        if found := self.get(key):
            return found
        raise self.head.error(f"this {self.head.key} has no {key}: line")

    def add(self, new: Field) -> None:
        keys = _KEYS[self.head.key]
        if new.key not in keys or (new.detail and self.head.key != "task"):
            near = difflib.get_close_matches(new.key, [*keys, *_KEYS], 1)
            advice = f"did you mean {near[0]}:?" if near else "it takes " + ", ".join(keys)
            raise new.error(f"a {self.head.key} has no {new.key}: line; {advice}")
        if new.key != "play" and any(old.detail == new.detail for old in self.all(new.key)):
            raise new.error(f"a second {new.key}: line; is a task: line missing above it?")
        self.fields.append(new)


def read_course(folder: Path) -> list[Block]:
    """The lessons of all the folder's .txt files, which are taken in the order of their names."""
    lessons = [lesson for path in sorted(folder.glob("*.txt")) for lesson in _read_file(path)]
    if not lessons:
        raise ToolError(f"{folder} has no .txt file with a lesson")
    ids: set[str] = set()
    for lesson in lessons:
        id = lesson.head.value
        if not re.fullmatch(r"[a-z0-9-]{1,30}", id):
            raise lesson.head.error("name the lesson in a-z, 0-9 and -, as in lesson: head-gold")
        if id in ids:
            raise lesson.head.error(f"there is a lesson {id} already")
        ids.add(id)
    return lessons


def _read_file(path: Path) -> list[Block]:
    lessons: list[Block] = []
    for new in _fields(path):
        if new.key == "lesson":
            lessons.append(Block(new))
        elif not lessons:
            raise new.error("a file begins with a lesson: line")
        elif new.key in _KEYS:
            lessons[-1].steps.append(Block(new))
        else:
            (lessons[-1].steps or lessons)[-1].add(new)
    return lessons


def _fields(path: Path) -> Iterator[Field]:
    for number, line in enumerate(map(str.strip, read_lines(path, "the lessons")), 1):
        if not line or line[0] in "#＃":
            continue
        place = f"{path}, line {number}"
        if not (parts := _LINE.fullmatch(line)):
            raise ToolError(f"{place}: write each line as key: value, and keep a text on one line")
        key = " ".join(unicodedata.normalize("NFKC", parts[1]).split())
        first, _, rest = key.partition(" ")
        key, detail = ("wrong", rest) if first.lower() == "wrong" else (key.lower(), "")
        yield Field(place, key, unicodedata.normalize("NFC", parts[2].strip()), detail)
