import os
import random
import re
import time

import cshogi
import pytest

from tenohira.games.shogi.engine.levels import settings_of
from tenohira_tools.usi import go as go_module

NO_BOOK = "setoption name USI_OwnBook value false"
MATE_IN_ONE = "position sfen 4k4/9/4G4/9/9/9/9/9/4K4 b G 1"
DECLARATION = "position sfen 4K4/+P+P+P+P1+P+P+P+P/R7B/9/9/9/9/9/4k4 b "
ERROR = "info string error: "
FUZZ_COMMANDS = "usi position position go go go setoption usinewgame ponderhit debug ? \0"
FUZZ_WORDS = """startpos sfen moves 7g7f 3c3d P*5e 8h2b+ name value Level Classic Seed USI_OwnBook
    false nodes depth mate ponder infinite btime wtime byoyomi binc movetime movestogo 0 1 -1 7
    99999999999999999999 1e9 ٣ ² 王 b w - 9/9/9/9/9/9/9/9/9 4k4/9/4G4/9/9/9/9/9/9"""


def answers(lines):
    return [line for line in lines if line.startswith(("bestmove", "checkmate"))]


def nodes_of(lines):
    return int(re.search(r" nodes (\d+)", [line for line in lines if line[:4] == "info"][-1])[1])


def without_times(lines):
    return [re.sub(r" (time|nps) \d+", "", line) for line in lines[-2:]]


def test_greeting(script):
    lines = script("usi", "isready")
    assert lines[0].startswith("id name Tenohira") and lines[1].startswith("id author")
    assert "option name USI_OwnBook type check default true" in lines
    assert any(re.fullmatch("option name Level .* default 10 var 1 .* Classic", x) for x in lines)
    assert lines[-2:] == ["usiok", "readyok"]


def test_go_nodes_overrides_the_level_and_reports_a_legal_line(script):
    lines = script(NO_BOOK, "setoption name Level value 6", "go nodes 30000")
    assert nodes_of(lines) == 30000
    board = cshogi.Board()
    line = lines[-2].split(" pv ")[1].split()
    for move in line:
        assert move in map(cshogi.move_to_usi, board.legal_moves)
        board.push_usi(move)
    assert lines[-1] == f"bestmove {line[0]} ponder {line[1]}"


def test_a_lower_level_keeps_its_budget_under_a_clock(script):
    lines = script(NO_BOOK, "setoption name Level value 7", "go btime 9999999 wtime 0 byoyomi 0")
    assert nodes_of(lines) <= settings_of(7)[0]


def test_classic_looks_three_plies_and_has_no_book(script):
    assert script("setoption name Level value Classic", "go")[-2].startswith("info depth 3 ")


def test_the_book_is_on_by_default_and_follows_the_seed(script):
    def first_moves(seeds):
        lines = [x for seed in seeds for x in (f"setoption name Seed value {seed}", "go")]
        replies = script(*lines)
        assert replies.count("info string book") == len(seeds)
        return set(answers(replies))

    assert len(first_moves([7] * 20)) == 1
    assert len(first_moves(range(1, 21))) > 1


def test_unasked_options_change_nothing(script):
    unasked = ["setoption name USI_Hash value 256", "setoption name USI_Ponder value true"]
    plain, other = (script(NO_BOOK, *extra, "go nodes 5000") for extra in ([], unasked))
    assert without_times(plain) == without_times(other)
    assert not any(line.startswith(ERROR) for line in other)


@pytest.mark.parametrize("go", ["go ponder btime 0 wtime 0 byoyomi 1000", "go infinite"])
@pytest.mark.parametrize("position", [MATE_IN_ONE, "position startpos", "position nonsense"])
def test_no_move_before_stop_and_then_exactly_one(gui, position, go):
    gui.send(position, go)
    time.sleep(0.05)
    assert not answers(gui.sync())
    gui.send("stop", "stop")
    moves = answers(gui.sync())
    assert len(moves) == 1
    assert position != MATE_IN_ONE or moves == ["bestmove G*5b"]


@pytest.mark.parametrize(
    "go, hit",
    [
        ("go ponder btime 0 wtime 0 byoyomi 100", "ponderhit"),
        ("go ponder", "ponderhit btime 0 wtime 0 byoyomi 100"),
        ("go ponder", "ponderhit"),
    ],
)
def test_ponderhit_makes_the_search_real(gui, go, hit):
    gui.send(NO_BOOK, go)
    assert not answers(gui.sync())
    gui.send(hit)
    assert re.match(r"bestmove \d", gui.until("bestmove")[-1])


def test_main_time_is_used(gui):
    gui.send(NO_BOOK, "go btime 20000 wtime 0 byoyomi 0")
    assert int(re.search(r"time (\d+)", gui.until("bestmove")[-2])[1]) >= 100


def test_each_side_reads_its_own_clock():
    go = go_module.Go()
    assert go.read(["btime", "-40", "wtime", "600000", "binc", "1000", "winc", "0"]) == []
    assert 0 < go.time_ms(0, 0) < 1000 < go.time_ms(1, 0)


def test_gameover_drops_the_search_and_the_next_game_works(gui):
    gui.send(NO_BOOK, "go btime 9999999 wtime 0", "gameover lose", "usinewgame", MATE_IN_ONE, "go")
    assert answers(gui.until("bestmove")) == ["bestmove G*5b"]


def test_quit_ends_a_search(gui):
    gui.send("go infinite", "quit")
    gui.thread.join(30)
    assert not gui.thread.is_alive()


def test_at_the_end_of_input_bounded_searches_finish_and_others_end(script):
    lines = script(NO_BOOK, "go nodes 40000", MATE_IN_ONE, "go depth 1", "go infinite")
    assert len(answers(lines)) == 2 and answers(lines)[1] == "bestmove G*5b"
    assert nodes_of(lines[: lines.index(answers(lines)[0])]) == 40000


def test_resigning_and_declaring(script):
    assert script(MATE_IN_ONE + " moves G*5b", "go")[-1] == "bestmove resign"
    assert script(DECLARATION + "2G2S2N2L2Prb2g2s2n2l8p 1", "go")[-1] == "bestmove win"
    short = script(DECLARATION + "2G2S2N2LPrb2g2s2n2l9p 1", "go nodes 500")
    assert short[-1] not in ("bestmove win", "bestmove resign")


@pytest.mark.parametrize(
    "position, go, answer",
    [
        (MATE_IN_ONE, "go mate 1000", "G*5b"),
        (MATE_IN_ONE, "go mate infinite", "G*5b"),
        ("position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S 1", "go mate nodes 3", "timeout"),
        ("position sfen 7nk/9/7G1/9/9/9/9/9/9 b P 1", "go mate infinite", "nomate"),
        ("position startpos", "go mate nodes 100", "nomate"),
    ],
)
def test_go_mate(script, position, go, answer):
    assert answers(script(position, go)) == [f"checkmate {answer}"]


def test_a_mate_search_leaves_nothing_behind(script):
    search = ["position startpos", "go nodes 3000"]
    after = script(NO_BOOK, MATE_IN_ONE, "go mate 1000", *search)
    assert without_times(after) == without_times(script(NO_BOOK, *search))


@pytest.mark.parametrize(
    "line",
    [
        "position",
        "position sfen 9/9 b - 1",
        "position sfen 4k4/9/9/9/9/9/9/9/4K4 b 19P 1",
        "position startpos moves 7g7e",
        "position startpos moves 7g7f ７六歩",
    ],
)
def test_after_a_bad_position_go_resigns_until_a_good_one(script, line):
    lines = script(line, "go", MATE_IN_ONE, "go")
    assert lines[0].startswith(ERROR)
    assert answers(lines) == ["bestmove resign", "bestmove G*5b"]


@pytest.mark.parametrize(
    "line",
    [
        "hello",
        "ponderhit",
        "setoption",
        "setoption name Level value 11",
        "setoption name USI_OwnBook value maybe",
        "setoption name Seed value -1",
        "setoption name Colour value red",
        "go nodes many",
        "go nodes -5",
        "go sideways",
        "x" * 100_000,
    ],
    ids=lambda line: line[:40],
)
def test_a_bad_line_gets_an_error_and_the_engine_carries_on(script, line):
    lines = script(line, MATE_IN_ONE, "go")
    assert lines[0].startswith(ERROR) and len(lines[0]) < 300
    assert lines[-1] == "bestmove G*5b"


def test_fuzzed_input_gets_only_usi_and_one_answer_for_each_go(gui):
    chance = random.Random(1)
    commands, words = FUZZ_COMMANDS.split(), FUZZ_WORDS.split()
    positions = ["position startpos", MATE_IN_ONE, "position sfen 9/9/9/9/9/9/9/9/9 b P 1"]
    for _ in range(1000):
        command = chance.choice(commands)
        gui.send(chance.choice(positions), " ".join([command, *chance.choices(words, k=4)]))
        gui.send("stop")
        lines = gui.sync()
        assert len(answers(lines)) == (command == "go")
        for line in lines:
            assert line.isascii() and line.isprintable()
            assert line.split()[0] in ("id", "option", "usiok", "info", "bestmove", "checkmate")


def test_the_command_gives_the_same_answer_on_viper(tenohira, micropython, script):
    lines = [NO_BOOK, "position startpos moves 7g7f", "go nodes 2000"]
    result = tenohira("usi", "--backend", "viper", input="\ufeff" + "\r\n".join(lines))
    assert (result.returncode, result.stderr) == (0, "")
    assert without_times(result.stdout.splitlines()) == without_times(script(*lines))


def test_usi_is_answered_before_the_engine_is_loaded(tenohira):
    result = tenohira("usi", input="\nusi\nquit\n", env=os.environ | {"PYTHONVERBOSE": "1"})
    assert result.stdout.startswith("id name") and result.stdout.endswith("usiok\n")
    assert "import 'tenohira_tools.usi.options'" in result.stderr
    assert "import 'llvmlite'" not in result.stderr and "engine.kernel" not in result.stderr


def test_no_line_is_lost_when_the_engine_is_loaded(tenohira, script):
    lines = ["usi", "setoption name Level value 99", "isready", "usi"]
    assert tenohira("usi", input="\n".join(lines)).stdout.splitlines() == script(*lines)


def test_bad_flags(failure):
    assert "back end" in failure("usi", "--backend", "gcc")
    assert "too small" in failure("usi", "--buffers", "1,2,3")
