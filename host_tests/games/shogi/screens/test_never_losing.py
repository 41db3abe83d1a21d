"""No game is lost, doubled or given the wrong result by undoing, a power cut or a full library."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from sample_records import club_game
from shogi_player import MATE_IN_ONE, ShogiPlayer, legal_moves

from tenohira import files
from tenohira.games.shogi.handicaps import handicap_sfen
from tenohira.games.shogi.playing.rating import Rating
from tenohira.games.shogi.playing.results import Results
from tenohira.games.shogi.records import library as library_module
from tenohira.games.shogi.records.library import LIBRARY_FOLDER, Library
from tenohira.games.shogi.records.record import Record
from tenohira.games.shogi.sfen import format_move


def library_of(folder):
    return Library(str(folder / LIBRARY_FOLDER))


def shelved(folder):
    """Each game's moves and ending, oldest first."""
    library = library_of(folder)
    assert not library.damaged
    records = [library.load(entry) for entry in reversed(library.entries())]
    return [(list(map(format_move, each.main.moves)), each.main.ending) for each in records]


def losses(folder):
    path = folder / "data" / "shogi-results.txt"
    text = files.unseal("shogi-results", 1, path.read_bytes()) if path.exists() else ""
    games = sum(map(sum, Results(text).tallies))
    path = path.with_name("shogi-rating.txt")
    rating = Rating(files.unseal("shogi-rating", 1, path.read_bytes()) if path.exists() else "")
    assert rating.rated + rating.unrated == games
    return games


class PowerCut(BaseException):
    """Nothing in the firmware catches it."""


class Fuse:
    """Cuts the power before a chosen change to the flash. Each change is a rename or a removal."""

    def __init__(self, monkeypatch):
        self.left = None
        for name in ("replace", "rename", "remove"):
            monkeypatch.setattr(os, name, self._counted(getattr(os, name)))

    def _counted(self, change):
        def call(*arguments, **keywords):
            if self.left == 0:
                raise PowerCut
            if self.left:
                self.left -= 1
            return change(*arguments, **keywords)

        return call

    def blows_in(self, action, changes):
        self.left = changes
        try:
            action()
        except PowerCut:
            return True
        finally:
            self.left = None
        return False


@pytest.fixture
def fuse(monkeypatch):
    return Fuse(monkeypatch)


def test_a_game_ended_again_has_one_entry_with_the_last_ending(tmp_path):
    with ShogiPlayer(tmp_path, opponent="human") as player:
        player.move("7g7f 3c3d")
        player.run("tap @menu\ntap @resign\ntap @yes\nidle")
        assert shelved(tmp_path) == [(["7g7f", "3c3d"], (1, "resignation"))]
        player.run("tap @undo\ntap @undo\ntap @menu\ntap @resign\ntap @yes\nidle")
        assert shelved(tmp_path) == [(["7g7f"], (0, "resignation"))]


@pytest.mark.parametrize("ending", ["@menu @resign @yes", "@menu @new-game @start @yes"])
def test_a_game_is_filed_and_counted_once_whichever_write_is_cut(tmp_path, fuse, ending):
    with ShogiPlayer(tmp_path / "start", level="1") as player:
        player.move("7g7f")
        moves = player.moves
    for changes in range(20):
        folder = shutil.copytree(tmp_path / "start", tmp_path / str(changes))
        with ShogiPlayer(folder) as player:
            is_cut = fuse.blows_in(lambda: (player.taps(ending), player.idle()), changes)
            library_of(folder).add(club_game(0, 0))  # a push may take the id that was noted
            player.restart()
            player.idle()
            if player.moves and not player.state()["over"]:
                player.taps(ending)
                player.idle()
        assert sorted(game[0] for game in shelved(folder)) == [[], moves]
        assert losses(folder) == ("resign" in ending)
        if not is_cut:
            break
    assert 3 < changes < 19


@pytest.mark.parametrize(
    "edit",
    [
        "@favourite",
        "@review @menu @sente-name @key-a @done",
        "@review @menu @edit @key-a @done",
        "@review 5i 5h @keep",
    ],
)
def test_a_cut_while_editing_leaves_the_game_as_it_was(tmp_path, fuse, edit):
    for seed in range(2):
        library_of(tmp_path).add(club_game(seed, 0))
    shelf = tmp_path / LIBRARY_FOLDER / "000001.txt"
    before, games = shelf.read_bytes(), shelved(tmp_path)
    with ShogiPlayer(tmp_path, opponent="human") as player:
        player.taps("@menu @library")
        assert fuse.blows_in(lambda: player.taps(edit), 0)
        player.restart()
        assert shelf.read_bytes() == before
        player.taps("@menu @library " + edit)
    assert shelf.read_bytes() != before and shelved(tmp_path) == games
    assert list(shelf.parent.iterdir()) == [shelf]


class Model:
    """The library as a plain list of [moves, ending], and the game in play beside it."""

    def __init__(self):
        self.games, self.losses = [], 0
        self.begin()

    def begin(self):
        self.moves, self.undone, self.ending = [], [], None
        self.entry, self.is_filed, self.is_counted = None, False, False

    def file(self, ending):
        if self.moves or (self.entry and self.ending):
            if not any(game is self.entry for game in self.games):
                self.entry = []
                self.games.append(self.entry)
            self.entry[:] = list(self.moves), ending
        self.is_filed = True


class Walk:
    """Each step is taken on the board, perhaps with a cut. The model follows if it took effect."""

    def __init__(self, player, fuse, seed):
        self.player, self.fuse, self.chance = player, fuse, random.Random(seed)
        self.model, self.cuts, self.ids = Model(), 0, []
        self.is_alone = False  # two people play until the first new game

    def attempt(self, taps):
        """Returns the state afterwards, and after the restart if the power was cut."""
        changes = self.chance.randrange(7) if self.chance.random() < 0.5 else None
        if self.fuse.blows_in(lambda: (self.player.taps(taps), self.player.idle()), changes):
            self.cuts += 1
            self.restart()
        return self.player.state()

    def restart(self):
        self.player._seed += 100  # so that no two games have one seed
        self.player.restart()
        self.player.idle()

    def follow(self, moves):
        model = self.model
        while model.moves != moves[: len(model.moves)]:
            model.undone.insert(0, model.moves.pop())
        for move in moves[len(model.moves) :]:
            is_redone = model.undone[:1] == [move]
            model.undone = model.undone[1:] if is_redone else []
            model.is_filed &= is_redone
            model.moves.append(move)

    def play(self):
        if not self.model.ending:
            legal = legal_moves(self.player.state()["sfen"])
            plain = [move for move in legal if move[:4] + "+" not in legal]
            move = self.chance.choice(plain[:3])  # so few that a move taken back is often repeated
            before = self.model.moves[:]
            moves = self.attempt(f"{move[:2]} {move[2:4]}")["moves"]
            assert moves == before or moves[: len(before) + 1] == [*before, move]
            self.follow(moves)

    def undo(self):
        model, state = self.model, self.attempt("@undo")
        if model.ending:
            assert state["moves"] == model.moves
            model.ending = model.ending if state["over"] else None
        else:
            assert state["moves"] in (model.moves, model.moves[: -1 - self.is_alone])
            self.follow(state["moves"])

    def finish(self):
        model = self.model
        if not model.ending and self.attempt("@menu @resign @yes")["over"]:
            model.ending = 1 - len(model.moves) % 2, "resignation"
            model.file(model.ending)
            model.losses += self.is_alone and not model.is_counted
            model.is_counted = True

    def new_game(self):
        """A cut may leave the old game in play and filed too. Then the player just tries again."""
        model, player = self.model, self.player
        match = player.play.table.match
        taps = "@menu @new-game @start" + " @yes" * bool(model.moves and not model.ending)
        self.attempt(taps)
        if player.play.table.match.seed == match.seed:
            assert player.moves == model.moves
            player.taps(taps)
            player.idle()
        is_gone = not any(game is model.entry for game in model.games)
        if model.moves and not model.ending and (is_gone or not model.is_filed):
            model.file((None, "interrupted"))
        model.begin()
        self.is_alone = True

    def push(self):
        record = club_game(self.chance.randrange(1000), 4)
        record.settings.clear()
        changes = self.chance.choice([None, None, 0])
        if self.fuse.blows_in(lambda: library_of(self.player.data).add(record), changes):
            self.cuts += 1
        else:
            self.model.games.append(
                [list(map(format_move, record.main.moves)), record.main.ending]
            )

    def delete(self):
        games = self.model.games
        if games:
            index = self.chance.randrange(min(len(games), 5))
            select = f"@game-{index} " if index else ""
            self.attempt(f"@menu @library {select}@delete @yes @back")
            if len(library_of(self.player.data)) < len(games):
                del games[-1 - index]

    def check(self):
        model, folder = self.model, self.player.data
        assert shelved(folder) == list(map(tuple, model.games))
        assert (self.player.moves, losses(folder)) == (model.moves, model.losses)
        ids = [entry.id for entry in reversed(library_of(folder).entries())]
        assert ids == sorted(set(ids))
        assert all(game_id in self.ids or game_id > max(self.ids, default=0) for game_id in ids)
        self.ids += ids


@pytest.mark.parametrize("seed", range(int(os.environ.get("TENOHIRA_WALKS", 3))))
def test_the_library_and_the_game_in_play_follow_a_plain_list(tmp_path, fuse, monkeypatch, seed):
    monkeypatch.setattr(library_module, "SHELF_BYTES", 700)  # so that shelves fill and merge
    (tmp_path / "data").mkdir()
    preferences = files.seal("shogi-settings", 1, json.dumps({"level": 1}))
    (tmp_path / "data" / "shogi-settings.txt").write_bytes(preferences)
    with ShogiPlayer(tmp_path, opponent="human") as player:
        player.idle()
        walk = Walk(player, fuse, seed)
        steps = [walk.play, walk.undo, walk.finish, walk.new_game, walk.push, walk.delete]
        for step in walk.chance.choices([*steps, walk.restart], [6, 6, 5, 1, 2, 2, 1], k=50):
            step()
            walk.check()
        assert walk.cuts


@pytest.fixture
def small_library(tmp_path, monkeypatch):
    """It is full with two games."""
    monkeypatch.setattr(library_module, "MAX_GAMES", 2)
    for seed in range(2):
        library_of(tmp_path).add(club_game(seed, 4))
    return shelved(tmp_path)


@pytest.mark.parametrize("ending", ["", "@menu @resign @yes @ok"])
def test_with_a_full_library_the_player_chooses_what_goes(tmp_path, small_library, ending):
    with ShogiPlayer(tmp_path, opponent="human") as player:
        player.move("7g7f")
        for tap in ending.split():
            player.run(f"tap {tap}\nidle")
        player.taps("@menu @new-game @start")
        assert player.state()["widgets"] == ["library", "discard", "no"]
        player.taps("@no @start @library @delete @yes @back")
        assert player.moves == ["7g7f"]
        player.taps("@menu @new-game @start" + " @yes" * (not ending))
        assert [game[0] for game in shelved(tmp_path)] == [small_library[0][0], ["7g7f"]]
        kept = shelved(tmp_path)
        player.move("2g2f")
    with pytest.raises(ValueError, match="library is full"):
        ShogiPlayer(tmp_path, level="2")
    with ShogiPlayer(tmp_path) as player:
        assert player.moves[0] == "2g2f"
        player.taps("@menu @new-game @start @discard")
        assert (player.moves, shelved(tmp_path)) == ([], kept)


def test_a_newer_library_is_named_as_the_trouble(tmp_path):
    (tmp_path / LIBRARY_FOLDER).mkdir(parents=True)
    (tmp_path / LIBRARY_FOLDER / "000001.txt").write_bytes(b"tenohira library 9 0\n")
    with ShogiPlayer(tmp_path, sfen=MATE_IN_ONE, level="1") as player:
        player.move("G*5b")
        assert "newer version" in player.shell.top.text
        assert "Delete" not in player.shell.top.text


@pytest.mark.parametrize("opponent", ["human", "computer"])
def test_the_first_undo_after_a_restart_takes_back_a_mate(tmp_path, opponent):
    with ShogiPlayer(tmp_path, sfen=MATE_IN_ONE, opponent=opponent) as player:
        player.move("G*5b")
        player.restart()
        player.tap("@undo")
        assert (player.moves, player.state()["over"]) == ([], False)


def test_a_game_that_the_first_release_filed_is_replaced_too(tmp_path):
    shutil.copytree(Path(__file__).parent / "filed-1", tmp_path / "data")
    with ShogiPlayer(tmp_path) as player:
        player.run("tap @undo\ntap @undo\ntap @menu\ntap @resign\ntap @yes\nidle")
    assert shelved(tmp_path) == [(["7g7f"], (0, "resignation"))]


def test_play_from_past_the_move_limit_has_a_limit_still_ahead(tmp_path):
    record = club_game(1, 510)
    record.main.ending = None
    library_of(tmp_path).add(record)
    with ShogiPlayer(tmp_path) as player:
        player.taps("@menu @library @review @menu @last @menu @play @start")
        assert (len(player.moves), player.state()["over"]) == (510, False)
        assert player.play.table.match.game.move_limit == 1010


@pytest.mark.parametrize(
    "name", ["shogi.txt", "shogi-results.txt", "settings.txt", "library/000001.txt"]
)
def test_a_folder_in_place_of_a_file_is_set_aside(tmp_path, name):
    (tmp_path / "data" / name).mkdir(parents=True)
    (tmp_path / "data" / name / "mine").write_text("kept")
    with ShogiPlayer(tmp_path, opponent="computer", level="1") as player:
        for tap in ["7g", "7f", "@menu", "@resign", "@yes", "@menu", "@library", "@back"]:
            player.idle()
            if player.state()["screen"] == "notice":
                player.tap("@ok")
            player.tap(tap)
    assert (len(shelved(tmp_path)), losses(tmp_path)) == (1, 1)
    assert [path.read_text() for path in tmp_path.rglob("*.damaged-1.txt/mine")] == ["kept"]


def test_the_list_calls_the_sides_of_a_handicap_game_by_their_own_names(tmp_path):
    record = Record(handicap_sfen("KA"))
    record.main.ending = 1, "resignation"
    library_of(tmp_path).add(record)
    with ShogiPlayer(tmp_path, level="8") as player:
        player.speak("ja")
        assert [plate.shown[0] for plate in player.play.plates] == ["▲ あなた", "△ レベル8"]
        player.taps("@menu @library")
        with player.running():
            names, detail = player.shell.top._row(0)
        assert (names, detail[-5:]) == ("▲下手  △上手", "上手の勝ち")
