"""The library, review, analysis and the position editor, by stylus."""

import shutil
from pathlib import Path

import cshogi
import pytest
from sample_records import annotated_game, club_game, moves_of
from shogi_player import ShogiPlayer

from tenohira.games.shogi.records.library import LIBRARY_FOLDER, Library
from tenohira.games.shogi.records.record import Record
from tenohira_tools.soak.inspection import check_screen


def after(moves):
    board = cshogi.Board()
    board.set_position("startpos moves " + moves)
    return board.sfen()


@pytest.fixture
def with_games(tmp_path):
    """Opens the library of a simulator that holds these records, the first of them on top."""

    def open_library(*records):
        library = Library(f"{tmp_path}/{LIBRARY_FOLDER}")
        for record in reversed(records):
            library.add(record)
        return ShogiPlayer(tmp_path, opponent="human")

    return open_library


def texts(sim):
    return [widget.text for widget in sim.shell.top.widgets if hasattr(widget, "text")]


def note(sim):
    return [label.text for label in sim.shell.top.lines if label.text]


def test_the_library_pages_and_asks_before_deleting(with_games, tmp_path):
    with with_games(*[club_game(seed, seed + 1) for seed in range(30)]) as sim:
        sim.taps("@menu @library @game-next @game-8 @delete @no")
        assert sim.state()["library"] == 30
        sim.taps("@delete @yes @game-8 @menu @last")
        assert sim.state()["review"]["ply"] == 10
        sim.tap("@back")
        assert (sim.state()["library"], sim.state()["screen"]) == (29, "library")
        assert "game-8" in sim.state()["widgets"]
    plies = [entry.plies for entry in Library(f"{tmp_path}/{LIBRARY_FOLDER}").entries()]
    assert plies == [count for count in range(1, 31) if count != 9]


def test_the_library_counts_one_move_in_the_singular(with_games):
    with with_games(club_game(0, 1), club_game(1, 2)) as sim:
        sim.taps("@menu @library")
        with sim.running():
            details = [sim.shell.top._row(index)[1] for index in range(2)]
    assert "  1 move  " in details[0] and "  2 moves  " in details[1]


@pytest.mark.parametrize(
    ("spoil", "taps", "message"),
    [
        (lambda data: data.replace(b"Before", b"Bofore"), "@review", "damaged"),
        (lambda data: data[:-1], "", "000001.damaged-1.txt"),
        (lambda data: data.replace(b"library 2", b"library 9"), "", "newer"),
    ],
)
def test_damage_is_explained_and_kept(with_games, tmp_path, spoil, taps, message):
    with with_games(annotated_game()) as sim:
        path = tmp_path / LIBRARY_FOLDER / "000001.txt"
        path.write_bytes(spoiled := spoil(path.read_bytes()))
        sim.taps("@menu @library " + taps)
        assert message in sim.shell.top.text
    assert [file.read_bytes() for file in path.parent.iterdir()] == [spoiled]


def test_review_shows_comments_and_variations_and_leaves_the_game_in_play_alone(with_games):
    with with_games(annotated_game()) as sim:
        sim.move("2g2f")
        sim.taps("@menu @library @review @comment")
        assert note(sim) == ["Before the game"]
        sim.tap("@more")
        assert (texts(sim)[1:4], sim.state()["review"]["ply"]) == (
            ["角交換", "", "  二行目 \\n"],
            3,
        )
        sim.taps("@close @next")
        assert sim.status[0] == "4. △同　銀"
        sim.taps("@list @move-1 @variations @line-1 @variations @line-1")
        assert sim.state()["review"]["sfen"] == after("7g7f 8c8d 6g6f")
        assert sim.state()["sfen"] == after("2g2f")
        sim.taps("@back @back @menu @last")
        assert sim.status[1] == "Gote wins: resignation"
        sim.taps("@back @back")
        sim.move("3c3d")
        assert sim.state()["sfen"] == after("2g2f 3c3d")


def test_a_long_comment_is_paged_without_loss(with_games):
    record = annotated_game()
    record.main.comments = {0: " ".join(f"word{number}" for number in range(150))}
    with with_games(record) as sim:
        sim.taps("@menu @library @review @comment")
        read = note(sim)
        while "more" in sim.state()["widgets"]:
            sim.tap("@more")
            read += note(sim)
        assert " ".join(read) == record.main.comments[0]


def test_a_line_is_tried_and_played_on_from():
    with ShogiPlayer(opponent="human") as sim:
        sim.move("7g7f 3c3d 2g2f")
        sim.taps("@menu @review @next @next")
        sim.move("8h2b+")
        assert sim.status == ("3. ▲２二角成", "Trying a line")
        sim.taps("@menu @play @start @yes")
        assert (sim.state()["screen"], sim.moves) == ("shogi", ["7g7f", "3c3d", "8h2b+"])
        assert sim.state()["sfen"] == after("7g7f 3c3d 8h2b+")


def test_analysis_can_be_stopped_and_finds_the_blunder_and_the_better_move(with_games):
    record = Record()
    record.main.moves = moves_of("7g7f 3c3d 7i6h 2b8h+ 2g2f 8h9i")
    with with_games(record) as sim:
        sim.taps("@menu @library @analysis")
        while not sim.state()["analysis"]["scores"]:
            sim.wait(20)
        sim.tap("@stop")
        stopped = sim.state()["analysis"]["scores"]
        sim.wait(1000)
        assert 0 < len(stopped) < 7
        assert sim.state()["analysis"]["scores"] == stopped
        sim.tap("@continue")
        sim.idle()
        check_screen(sim)
        analysis = sim.state()["analysis"]
        assert len(analysis["scores"]) == 7
        assert analysis["scores"][-1] < -500 < analysis["scores"][2]
        sim.tap(f"@mistake-{analysis['mistakes'].index(2)}")
        assert sim.state()["review"]["ply"] == 2
        assert sim.status[1].startswith("６八銀? → ")
        assert sim.shell.top.arrow.move


@pytest.mark.parametrize(
    ("taps", "problem"),
    [
        ("7g 2e", "Two unpromoted pawns"),
        ("@menu @problem N* 1b", "could never move"),
        ("@menu @problem R* 5e", "could take this king"),
        ("5a 5a", "two kings"),
        ("@menu @problem 5a @remove", "no king"),
        ("@menu @problem", "no legal move"),
    ],
)
def test_the_editor_explains_a_position_that_cannot_be_played(taps, problem):
    with ShogiPlayer() as sim:
        sim.taps(f"@menu @editor {taps} @play")
        assert problem in sim.shell.top.text


def test_the_editor_sets_up_a_position_keeps_it_and_plays_from_it(tmp_path):
    with ShogiPlayer(tmp_path, opponent="human") as sim:
        sim.taps("@menu @editor 8b R* 2b @remove 7g 7g 3g 3f 3c P* 5i G* @turn @back")
        sim.restart()
        sim.taps("@menu @editor @play @start")
        assert (
            sim.state()["sfen"]
            == "lnsgkgsnl/9/pppppp1pp/9/9/6P2/PP+PPPP1PP/1B5R1/LNSGKGSNL w RP 1"
        )


def test_the_editor_goes_back_to_the_game_in_play():
    with ShogiPlayer(opponent="human") as sim:
        sim.move("7g7f")
        playing = sim.state()["sfen"]
        sim.taps("@menu @editor @menu @problem @menu @game")
        assert sim.state()["editor"]["sfen"].split()[:3] == playing.split()[:3]


def test_the_editor_finds_a_mate_in_its_sample_of_version_1(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(
        Path(__file__).parent.parent / "samples/editor-1.txt", tmp_path / "data/shogi-editor.txt"
    )
    with ShogiPlayer(tmp_path) as sim:
        sim.taps("@menu @editor @mate")
        sim.idle()
        sim.taps("@show @next")
        assert sim.status == ("1. ▲５二金打", "Sente wins: checkmate")
        sim.taps("@back 5c @remove @mate")
        sim.idle()
        assert texts(sim)[0] == "No series of checks mates"


@pytest.mark.parametrize(("language", "landscape"), [("en", 0), ("ja", 1)])
def test_every_label_fits_and_nothing_is_left_stale(with_games, language, landscape):
    tour = (
        "@menu @library @review @comment @close @next @variations @line-1 @variations @line-2"
        " @back @back @menu @analysis @stop @back @back @delete @yes @back"
        " @menu @editor 7g 2e @menu @problem G* 5c G* @mate"
    )
    with with_games(annotated_game()) as sim:
        sim.speak(language)
        with sim.running():
            sim.play.table.preferences["landscape"] = landscape
            sim.play.table.save_preferences()
        sim.restart()
        for name in tour.split():
            sim.tap(name)
            check_screen(sim)
