"""Every stored format's parser takes a text or raises ValueError, which alone means damage."""

import contextlib
import json
import random
import re
from pathlib import Path

import pytest

from tenohira.games.castles.atlas import _parse_campaign, _parse_times
from tenohira.games.castles.battle import parse_battle
from tenohira.games.kunitori.atlas import Atlas
from tenohira.games.kunitori.campaign import parse_campaign
from tenohira.games.marubatsu.match import parse_match
from tenohira.games.shogi.playing.match import Match
from tenohira.games.shogi.playing.rating import Rating
from tenohira.games.shogi.playing.results import Results
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.records.save_reader import loads
from tenohira.games.shogi.screens.table import parse_preferences
from tenohira.games.shogi.studying.draft import Draft
from tenohira.games.shogi.studying.lessons import Progress
from tenohira.games.shogi.studying.problem_progress import ProblemProgress
from tenohira.games.swap.game import parse_game
from tenohira.games.swap.high_scores import HighScores
from tenohira_tools.paths import FIRMWARE_PACKAGE

PROVINCES = (FIRMWARE_PACKAGE / "games/kunitori/provinces.txt").read_text(encoding="utf-8")
PARSERS = {
    "castles.txt": parse_battle,
    "castles-2.txt": parse_battle,
    "castles-times.txt": _parse_times,
    "castles-campaign.txt": _parse_campaign,
    "kunitori-1.txt": lambda text: parse_campaign(Atlas(PROVINCES), text),
    "kunitori-2.txt": lambda text: parse_campaign(Atlas(PROVINCES), text),
    "marubatsu-1.txt": parse_match,
    "swap-1.txt": parse_game,
    "swap-2.txt": parse_game,
    "swap-scores-1.txt": HighScores,
    "swap-scores-2.txt": HighScores,
    "screens/samples/shogi.txt": lambda text: Match.from_save(loads(text), Position()),
    "shogi-settings.txt": parse_preferences,
    "shogi-results.txt": Results,
    "shogi-rating.txt": Rating,
    "shogi-lessons.txt": Progress,
    "shogi-problems.txt": ProblemProgress,
    "shogi-problems-2.txt": ProblemProgress,
    "editor-1.txt": Draft,
}
ODD_VALUES = (None, True, -1, 0, 255, 1.5, 10**30, "", "ff", "x", [], [[]], [None], {}, {"a": 1})
ODD_WORDS = ("", "-1", "0", "99999999999", "x", "1 2 3 4", "\n", "\n0 0 0 W\n")


def with_an_odd_part(value, rng):
    if not isinstance(value, (list, dict)) or not value or rng.random() < 0.15:
        return rng.choice(ODD_VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = with_an_odd_part(value[key], rng)
    return value


def changed(text, rng):
    if text[0] in "[{":
        return json.dumps(with_an_odd_part(json.loads(text), rng))
    words = re.split(r"(\s)", text)
    words[rng.randrange(len(words))] = rng.choice(ODD_WORDS)
    return "".join(words)


@pytest.mark.parametrize("sample", PARSERS)
def test_a_changed_save_is_taken_or_refused(sample):
    (path,) = Path(__file__).parent.rglob(sample)
    text = path.read_text(encoding="utf-8").partition("\n")[2]
    parse, rng, taken = PARSERS[sample], random.Random(1), 0
    parse(text)
    for _ in range(400):
        with contextlib.suppress(ValueError):
            parse(changed(text, rng))
            taken += 1
    assert taken < 400
