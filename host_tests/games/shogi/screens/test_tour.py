"""One walk through the screens around play: all text fits, and MicroPython agrees with CPython."""

import json
import subprocess

import pytest
from shogi_player import ShogiPlayer

from tenohira_tools.build.image import build_image
from tenohira_tools.soak.inspection import check_screen

SFEN = "4k4/9/2p6/2P1G4/9/9/9/9/4K4 b G 1"
TOUR = """
    7d 7c @promote . @undo @redo @hint . 5i 5h . @flip @menu @impasse @close
    @menu @settings @letters @western @rules @ponder @points-rule @move-limit @back
    @menu @guide @next @back @menu @resign @yes . @menu @problems . @mates-1 @hint @next
    @back @back @menu @lessons @lesson-0 @next 7g 7e 2g 2f . 7g 7f @back @back
    @menu @results @view @suggested @players @players @players @side @handicap-previous
    @clock @clock @clock @start . 5a 5b+@move-now . @menu @pause @undo
"""


def script_of(step):
    """A step is a wait, or taps that follow each other at once."""
    return "idle" if step == "." else "\n".join(f"tap {name}" for name in step.split("+"))


@pytest.mark.parametrize(("language", "landscape"), [("en", False), ("ja", True), ("ja", False)])
def test_all_text_fits(language, landscape):
    with ShogiPlayer(sfen=SFEN, seed=1) as player:
        if landscape:
            player.settings("look", landscape="Landscape")
        player.speak(language)
        for step in TOUR.split():
            player.run(script_of(step))
            check_screen(player)


def test_the_built_firmware_takes_the_same_tour_on_micropython(micropython, tmp_path):
    def facts(state):
        return [state.get(key) for key in ("screen", "widgets", "sfen", "reason", "problem")]

    lines = [script_of(step) for step in TOUR.split()]
    script = "".join(f"{line}\nidle\nstate\n" for line in lines)
    build_image("unix").write(tmp_path)
    arguments = ["-X", "heapsize=4M", "play.py", "shogi", "seed=1", f"sfen={SFEN}"]
    result = subprocess.run(
        [micropython, *arguments], cwd=tmp_path, input=script, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    with ShogiPlayer(sfen=SFEN, seed=1) as player:
        for line, state in zip(lines, result.stdout.splitlines(), strict=True):
            player.run(f"{line}\nidle")
            assert facts(json.loads(state)) == facts(player.state()), line
