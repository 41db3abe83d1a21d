"""The engine in review, editing a stored game, autoplay, and finding games, by stylus."""

import cshogi
import pytest
from sample_records import annotated_game, club_game, moves_of
from shogi_player import ShogiPlayer

from tenohira.games.shogi.records.library import LIBRARY_FOLDER, Library
from tenohira.games.shogi.records.record import Record
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.studying.searching import Search
from tenohira_tools.records import formats
from tenohira_tools.soak.inspection import check_screen

MINO = "7g7f 3c3d 6g6f 8c8d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 6a5b 3i3h 5c5d 6i5h"


def game(moves, start=None, **headers):
    record = Record(start) if start else Record()
    record.main.moves = moves_of(moves)
    vars(record).update(headers)
    return record


@pytest.fixture
def shelved(tmp_path):
    library = Library(f"{tmp_path}/{LIBRARY_FOLDER}")

    def open_library(*records):
        for record in reversed(records):
            library.add(record)
        return ShogiPlayer(tmp_path, opponent="human")

    return open_library


def stored(tmp_path):
    library = Library(f"{tmp_path}/{LIBRARY_FOLDER}")
    return [library.load(entry) for entry in library.entries()]


def lines_of(record):
    return [
        (each.parent, each.ply, " ".join(map(format_move, each.moves))) for each in record.lines
    ]


def mates(sfen, moves):
    board = cshogi.Board(sfen)
    for move in moves:
        assert board.is_legal(board.move_from_usi(move))
        board.push_usi(move)
    return board.is_game_over()


def test_the_engine_gives_three_lines_and_an_arrow_on_a_trial_line_too(shelved):
    with shelved(game("7g7f 3c3d")) as sim:
        sim.taps("@menu @library @review @next @next @menu @engine 8h 2b @promote")
        sim.idle()
        check_screen(sim)
        state = sim.state()
        lines, scores = state["engine"]["lines"], state["engine"]["scores"]
        assert {lines[0][0], lines[1][0]} == {"3a2b", "8b2b"} and len(lines) == 3
        assert scores == sorted(scores) and scores[2] > scores[1] + 800
        assert not any(mates(state["review"]["sfen"], line) for line in lines)
        assert format_move(sim.shell.top.arrow.move) == lines[0][0]
        assert state["engine"]["threat"] == []
        assert {view.shown[0] for view in sim.shell.top.views[:2]} == {"△同銀", "△同飛"}
        sim.taps("@line-1 @back")
        assert sim.status[0].startswith("4. △同") and "next" in sim.state()["widgets"]


def test_the_engine_tells_of_a_threat_and_of_the_moves_that_it_mates(shelved):
    start = "3sks3/9/4S4/9/9/8B/9/9/K8 w Sp 1"
    with shelved(game("", start)) as sim:
        sim.taps("@menu @library @review @menu @engine")
        sim.idle()
        assert mates(start.replace(" w ", " b "), sim.state()["engine"]["threat"])
        assert sim.shell.top.verdict.text == "▲ threatens mate"
        sim.taps("P* 1h")
        sim.idle()
        state = sim.state()
        assert mates(state["review"]["sfen"], state["engine"]["lines"][0])
        assert sim.shell.top.views[0].shown[1] == "▲ wins in 3"


def test_the_engine_on_the_game_in_play_is_help():
    with ShogiPlayer() as sim:
        sim.move("7g7f")
        sim.taps("@menu @review @menu")
        assert not {"edit", "sente-name"} & set(sim.state()["widgets"])
        assert not sim.shell.screens[0].table.match.helped
        sim.taps("@engine @back @back")
        sim.restart()
        assert sim.play.table.match.helped


def test_trial_lines_are_kept_lengthened_exported_and_deleted(shelved, tmp_path):
    with shelved(game("7g7f 3c3d")) as sim:
        sim.taps("@menu @library @review @next")
        sim.move("8c8d 2g2f")
        sim.tap("@keep")
        assert (sim.state()["review"]["line"], sim.state()["review"]["ply"]) == (1, 3)
        sim.move("8d8e")
        sim.taps("@keep @back @next")
        sim.move("2g2f")
        sim.tap("@keep")
        (record,) = stored(tmp_path)
        assert lines_of(record)[1:] == [(0, 1, "8c8d 2g2f 8d8e"), (0, 2, "2g2f")]
        for name in ("kif", "jkf"):
            (read,) = formats.read_bytes(formats.write_bytes(record, name, []), [])
            assert "8c8d 2g2f 8d8e" in [line[2] for line in lines_of(read)]
            assert [line[2] for line in lines_of(read) if line[2].endswith("2g2f")]
        sim.taps("@back @previous @variations @line-1 @menu @drop @yes")
        assert lines_of(stored(tmp_path)[0]) == [(0, 0, "7g7f 3c3d"), (0, 2, "2g2f")]


def test_keeping_the_engines_line_leaves_the_board_where_it_stands(shelved, tmp_path):
    with shelved(game("7g7f")) as sim:
        sim.taps("@menu @library @review @next @menu @engine")
        sim.idle()
        line = sim.state()["engine"]["lines"][0]
        sim.taps("@line-0 @previous @keep")
        assert sim.state()["review"]["ply"] == 1
    assert lines_of(stored(tmp_path)[0])[1] == (0, 1, " ".join(line))


def test_names_and_notes_are_typed(shelved, tmp_path):
    with shelved(game("7g7f 3c3d", gote="Bo")) as sim:
        sim.taps("@menu @library @review @menu @sente-name @kana @key-は @key-゛ @key-゛ @kana")
        sim.taps("@key-ツ @key-゛ @done @menu @gote-name @left @key-e @right @erase @key-n @done")
        sim.taps("@next @menu @edit @latin @key-O @latin @key-k @space @kanji @key-歩 @done")
        assert sim.shell.top.lines[0].text == "Ok 歩"
        sim.taps("@edit @key-x @back")
        assert sim.state()["screen"] == "keyboard"
        sim.taps("@back @close @back")
        assert sim.shell.top._row(0)[0] == "▲ぱッ  △Ben"
    (record,) = stored(tmp_path)
    assert (record.sente, record.gote, record.main.comments) == ("ぱッ", "Ben", {1: "Ok 歩"})


def test_a_full_flash_is_named_and_the_typed_text_stays(shelved, monkeypatch):
    with shelved(game("7g7f")) as sim:
        monkeypatch.setattr("os.statvfs", lambda _: (4096, 4096, 352, 1, 1), raising=False)
        sim.taps("@menu @library @review @menu @edit @key-a @done")
        assert "no room" in sim.shell.top.text
        sim.tap("@ok")
        assert sim.state()["text"] == "a"


def test_a_note_on_the_game_just_finished_outlasts_playing_on(tmp_path):
    with ShogiPlayer(tmp_path, opponent="human") as sim:
        sim.move("7g7f 3c3d")
        sim.taps("@menu @resign @yes")
        sim.restart()
        for key in "ab":
            sim.taps(f"@menu @review @menu @edit @key-{key} @done @close @back")
        assert [record.main.comments for record in stored(tmp_path)] == [{0: "ab"}]
        sim.tap("@undo")
        sim.move("2g2f")
        sim.taps("@menu @resign @yes")
        assert [record.main.comments for record in stored(tmp_path)] == [{}, {0: "ab"}]


def test_autoplay_names_the_castle_and_stops_at_the_end(shelved):
    with shelved(game(MINO)) as sim:
        sim.taps("@menu @library @review @menu @autoplay")
        sim.wait(4500)
        sim.tap("@stop")
        sim.wait(3000)
        assert sim.state()["review"]["ply"] == 2
        sim.taps("@menu @autoplay @pace @pace @pace")
        sim.wait(14_000)
        assert sim.state()["review"]["ply"] == 15 and "stop" not in sim.state()["widgets"]
        assert sim.status[1] == "▲Mino"


@pytest.mark.parametrize("has_gap", [True, False])
def test_play_and_review_do_without_names_on_a_scattered_heap(monkeypatch, has_gap):
    def scarce(path, *arguments, real=open, **keywords):
        if str(path).endswith("names.bin") and not has_gap:
            raise MemoryError
        return real(path, *arguments, **keywords)

    with ShogiPlayer(opponent="human") as sim:
        sim.move(MINO.removesuffix(" 6i5h"))
        monkeypatch.setattr("builtins.open", scarce)
        sim.run("tap 6i\ntap 5h\nidle")
        assert ("Mino" in sim.status[1]) == has_gap
        sim.run("tap @menu\ntap @review\ntap @menu\ntap @last\nidle")
        assert sim.shell.top.name == "review" and ("Mino" in sim.status[1]) == has_gap


def test_the_buttons_wait_while_the_selection_is_on_another_page(shelved):
    with shelved(*[club_game(seed, 2) for seed in range(9)]) as sim:
        buttons = {"delete", "favourite", "analysis", "review"}
        sim.taps("@menu @library @game-next")
        assert not buttons & set(sim.state()["widgets"])
        sim.tap("@game-7")
        assert buttons <= set(sim.state()["widgets"])
        sim.tap("@game-previous")
        assert not buttons & set(sim.state()["widgets"])


@pytest.mark.parametrize(("count", "layout"), [(8, "Portrait"), (5, "Landscape")])
def test_the_buttons_act_on_the_selected_game_however_the_list_is_paged(shelved, count, layout):
    with shelved(*[game("")] * count) as sim:
        sim.settings("look", landscape=layout)
        sim.taps("@menu @library @favourite @game-3 @favourite @review @back @delete @yes")
        entries = Library(f"{sim.data}/{LIBRARY_FOLDER}").entries()
    assert [entry.id for entry in entries] == [n for n in range(count, 0, -1) if n != count - 3]
    assert [entry.id for entry in entries if entry.favourite] == [count]


def choose(sim, condition, text):
    sim.tap(f"@condition-{condition}")
    sim.idle()
    finder = sim.shell.top
    with sim.running():
        texts = [finder._value_row(index)[0] for index in range(len(finder._values) + 1)]
    while f"value-{texts.index(text)}" not in sim.state()["widgets"]:
        sim.tap("@value-next")
    sim.tap(f"@value-{texts.index(text)}")


def search(sim, *conditions):
    sim.taps("@find @clear @find")
    for condition, text in conditions:
        choose(sim, condition, text) if text else sim.tap(f"@condition-{condition}")
    sim.tap("@search")
    sim.idle()
    return [entry.id for entry in sim.shell.top._page]


def test_games_are_found_by_each_condition(shelved, tmp_path):
    records = [club_game(seed) for seed in range(30)]
    for id, (sente, gote, date, winner) in enumerate(
        [
            ("You", "Level 1", "2025-03-02 10:00:00", 0),
            ("Level 10", "You", "2025-03-09", 0),
            ("羽生", "You", "2025-11-02", 1),
            ("羽生", "Aki", "", None),
        ]
    ):
        records[id] = game(MINO if id % 2 else "2g2f", sente=sente, gote=gote, date=date)
        records[id].main.ending = winner, "interrupted" if winner is None else "resignation"
    with shelved(*reversed(records)) as sim:
        sim.taps("@menu @library")
        assert search(sim, (0, "羽生")) == [4, 3]
        assert search(sim, (1, "You won")) == [3, 1]
        assert search(sim, (0, "羽生"), (1, "羽生 lost")) == [3]
        assert search(sim, (1, "Draw, or no result")) == [4]
        assert search(sim, (2, "Level 1")) == [1]
        assert search(sim, (3, "2025-03")) == [2, 1]
        assert search(sim, (4, "")) == []
        assert search(sim, (5, "Mino"), (6, "Fourth-file rook")) == [4, 2]
        assert search(sim, (5, "Mino"), (7, "The opponent")) == [2]
        assert search(sim, (5, "Mino"), (7, "You")) == []
        assert search(sim, (0, "羽生"), (5, "Mino"), (7, "羽生")) == [4]
        assert search(sim, (5, "Mino"), (7, "Gote")) == []
        index = tmp_path / "data/shogi-shapes.txt"
        whole = index.read_bytes()
        assert whole.count(b"\n") == 31
        index.write_bytes(whole[:-40])
        assert search(sim, (5, "Mino")) == [4, 2] and index.read_bytes() == whole

        sim.taps("@game-1 @favourite @review @back @game-0 @delete @yes")
        assert [entry.id for entry in sim.shell.top._page] == [2]
        sim.restart()
        sim.taps("@menu @library")
        assert search(sim, (4, "")) == [2]
    assert len(stored(tmp_path)) == 29


def test_a_search_that_was_stopped_still_says_so_after_a_review(shelved, monkeypatch):
    def one_game_and_a_wait(search):
        yield from list(games(search))[:1]
        while not search.stopped:
            yield 1, [b""] * 9, None

    games = Search._games
    monkeypatch.setattr(Search, "_games", one_game_and_a_wait)
    with shelved(game("", sente="Level 1")) as sim:
        sim.taps("@menu @library @find @condition-2 @value-1 @search @stop @review @back")
        assert "Stopped at 1 found" in [
            getattr(each, "text", "") for each in sim.shell.top.widgets
        ]


def test_players_and_dates_are_offered_in_a_useful_order(shelved):
    games = [("Aki", "2024-12-31"), ("Level 3", "2025-03-09 10:00"), ("You", "2025-11-02")]
    with shelved(*[game("", sente=name, date=date) for name, date in games]) as sim:
        sim.taps("@menu @library @game-2 @find")
        offered = []
        for condition in (0, 3):
            sim.tap(f"@condition-{condition}")
            sim.idle()
            offered.append(" ".join(map(bytes.decode, sim.shell.top._values)))
            sim.tap("@back")
        assert offered == [
            "You Aki",
            "2025 2024 2025-11 2025-03 2024-12 2025-11-02 2025-03-09 2024-12-31",
        ]
        sim.tap("@back")
        assert sim.shell.top.selected == 2


@pytest.mark.parametrize(("language", "landscape"), [("en", 0), ("ja", 1)])
def test_every_label_fits_and_nothing_is_left_stale(shelved, language, landscape):
    tour = (
        "@menu @library @favourite @find @condition-1 @value-5 @condition-6 @value-1 @search @find"
        " @clear @review @comment @more @edit @kana @kanji @key-龍 @done @close @menu @engine"
        " 3a 2b B* 5e @keep @main @back @menu @flip @menu @autoplay @menu @engine @previous"
    )
    with shelved(annotated_game()) as sim:
        sim.speak(language)
        with sim.running():
            sim.play.table.preferences["landscape"] = landscape
            sim.play.table.save_preferences()
        sim.restart()
        for name in tour.split():
            sim.tap(name)
            check_screen(sim)
