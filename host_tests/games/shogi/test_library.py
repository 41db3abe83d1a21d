"""The library, on real littlefs with a Pico's geometry, and with the power cut at every write."""

import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from littlefs import LittleFS, LittleFSError, UserContext
from sample_records import annotated_game, club_game, contents

from tenohira import files
from tenohira.games.shogi.records import amending
from tenohira.games.shogi.records import library as library_module
from tenohira.games.shogi.records import shelf as shelf_module
from tenohira.games.shogi.records.library import MAX_GAMES, Library, LibraryFullError
from tenohira.games.shogi.records.record import Line, RecordError

BLOCK = 4096
PICO_BLOCKS = 352
GAMES = [club_game(seed) for seed in range(5)]


class Chip(UserContext):
    """Flash that can keep a picture of itself from halfway through every write."""

    pictures = None

    def read(self, config, block, offset, size):
        return self.buffer[block * BLOCK + offset : block * BLOCK + offset + size]

    def prog(self, config, block, offset, data):
        start, half = block * BLOCK + offset, len(data) // 2
        self.buffer[start : start + half] = data[:half]
        if self.pictures is not None:
            self.pictures.append(bytes(self.buffer))
        self.buffer[start : start + len(data)] = data
        return 0

    def erase(self, config, block):
        self.buffer[block * BLOCK : (block + 1) * BLOCK] = b"\xff" * BLOCK
        return 0


@pytest.fixture
def mount(monkeypatch):
    """Put the library's files on a littlefs image, in place of this PC's."""

    def mount(image):
        chip, blocks = Chip(buffer=bytearray(image)), len(image) // BLOCK
        sizes = {"read_size": 32, "prog_size": 256, "cache_size": 1024, "lookahead_size": 32}
        flash = LittleFS(chip, block_size=BLOCK, block_count=blocks, **sizes)

        def with_os_errors(function):
            def call(*arguments):
                try:
                    return function(*arguments)
                except LittleFSError as error:
                    raise OSError(-error.code, error.name)

            return call

        names = ("listdir", "mkdir", "remove", "rename", "stat")
        calls = {name: with_os_errors(getattr(flash, name)) for name in names}
        os = SimpleNamespace(
            statvfs=lambda path: (BLOCK, BLOCK, blocks, 0, blocks - flash.used_block_count),
            **calls,
        )
        for module in (files, library_module, shelf_module, amending):
            monkeypatch.setattr(module, "os", os, raising=False)
            monkeypatch.setattr(module, "open", flash.open, raising=False)
        return flash, chip

    return mount


def blank(blocks):
    return b"\xff" * (BLOCK * blocks)


def ids(library):
    return [entry.id for entry in library.entries()]


def fill(library, count):
    return [library.add(GAMES[index % len(GAMES)]) for index in range(count)]


def test_500_games_take_few_blocks_and_deleting_frees_them(mount):
    flash, _ = mount(blank(PICO_BLOCKS))
    library = Library()
    added = fill(library, MAX_GAMES)
    assert flash.used_block_count <= 95
    with pytest.raises(LibraryFullError, match="500"):
        library.add(GAMES[0])

    library = Library()
    assert ids(library) == added[::-1]
    assert [entry.id for entry in library.entries(20, 9)] == added[::-1][20:29]
    kept = added[::20]
    for game_id in random.Random(1).sample(added, len(added)):
        if game_id not in kept:
            library.remove(game_id)
    assert ids(Library()) == kept[::-1]
    assert flash.used_block_count <= 14
    assert all(contents(library.load(entry)) == contents(GAMES[0]) for entry in library.entries())
    assert library.add(GAMES[0]) == MAX_GAMES + 1


@pytest.mark.parametrize(
    ("games", "removed", "change"),
    [
        (0, [], lambda library: library.add(GAMES[0])),
        (7, [], lambda library: library.add(GAMES[0])),
        (7, [], lambda library: library.remove(3)),
        (26, [1, 2], lambda library: library.remove(6)),  # two shelves become one
    ],
)
def test_a_power_cut_leaves_the_library_as_before_or_as_after(mount, games, removed, change):
    flash, chip = mount(blank(40))
    library = Library()
    fill(library, games)
    for game_id in removed:
        library.remove(game_id)
    before, chip.pictures = ids(library), []
    if removed:
        assert len(flash.listdir(library.folder)) == 2
    change(library)
    after = ids(library)
    assert len(flash.listdir(library.folder)) == 1

    seen = []
    for picture in [*chip.pictures, bytes(chip.buffer)]:
        mount(picture)
        library = Library()
        seen.append(ids(library))
        assert seen[-1] in (before, after)
        assert not library.damaged
        assert all(entry.is_sound() for entry in library.entries())
        new_id = library.add(GAMES[1])
        assert ids(Library()) == [new_id, *seen[-1]]
    assert (seen[0], seen[-1]) == (before, after)


def test_a_full_flash_is_refused_early_enough_that_deleting_still_works(mount):
    mount(blank(26))
    library = Library()
    with pytest.raises(LibraryFullError, match="flash"):
        fill(library, MAX_GAMES)
    count = len(library)
    library.remove(1)
    assert len(Library()) == count - 1 > 20


def test_a_damaged_record_spoils_no_other(tmp_path):
    fill(Library(str(tmp_path)), 3)
    path = tmp_path / "000001.txt"
    path.write_bytes(path.read_bytes().replace(b"start", b"stArt", 1))
    library = Library(str(tmp_path))
    library.remove(2)
    sound, damaged = library.entries()
    assert contents(library.load(sound)) == contents(GAMES[2])
    with pytest.raises(files.DamagedError):
        library.load(damaged)


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-9], lambda data: data.replace(b"115", b"116", 1), lambda _: b""]
)
def test_a_damaged_shelf_is_never_overwritten(tmp_path, spoil):
    fill(Library(str(tmp_path)), 3)
    path = tmp_path / "000001.txt"
    damaged = spoil(path.read_bytes())
    path.write_bytes(damaged)
    library = Library(str(tmp_path))
    library.add(GAMES[0])
    assert (len(library), path.read_bytes()) == (1, damaged)
    assert [Path(aside).read_bytes() for aside in library.set_damaged_aside()] == [damaged]
    assert not Library(str(tmp_path)).damaged


def test_a_newer_library_is_refused(tmp_path):
    (tmp_path / "000001.txt").write_bytes(b"tenohira library 99 anything\nat all")
    with pytest.raises(files.NewerError):
        Library(str(tmp_path))


def test_the_sample_of_version_1_opens(tmp_path):
    shutil.copy(Path(__file__).parent / "samples" / "library-1.txt", tmp_path / "000001.txt")
    library = Library(str(tmp_path))
    second, first = library.entries()
    assert (first.sente, first.date, first.plies) == ("先手の人", "2026-04-01", 6)
    assert contents(library.load(first)) == contents(annotated_game())
    assert list(library.load(second).main.times) == [5, 0, 255]


def test_the_sample_of_version_2_opens(tmp_path):
    shutil.copy(Path(__file__).parent / "samples" / "library-2.txt", tmp_path / "000001.txt")
    library = Library(str(tmp_path))
    second, first = library.entries()
    assert (first.favourite, first.first_crc, second.favourite) == (False, "e4e30628", True)
    assert library.load(first).lines[-1].comments == {3: "a note"}
    assert list(library.load(second).main.times) == [5, 0, 255]


def test_the_catalogue_keeps_awkward_names(tmp_path):
    record = club_game(0, 0)
    record.sente = record.gote = "😀\t\n\\" * 3
    record.main.ending = (0, "perpetual-check")
    library = Library(str(tmp_path))
    for _ in range(30):
        library.add(record)
    assert [entry.gote for entry in Library(str(tmp_path)).entries()] == [record.gote] * 30


def test_what_a_board_could_not_review_is_refused(tmp_path):
    wordy, branchy = annotated_game(), annotated_game()
    wordy.main.comments[1] = "x" * 300_000
    branchy.lines += [Line()] * 500
    for record, message in ((wordy, "KB"), (branchy, "variations"), (club_game(0, 2001), "moves")):
        with pytest.raises(RecordError, match=message):
            Library(str(tmp_path)).add(record)


def stocked(folder, seeds):
    library = Library(str(folder))
    return [library.add(club_game(seed)) for seed in seeds]


def held(folder):
    library = Library(str(folder))
    return {entry.id: entry.crc for entry in library.entries()}


@pytest.mark.parametrize("games", [3, 30])
@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda _: b""])
def test_a_shelf_that_was_set_aside_can_be_put_back(tmp_path, games, spoil):
    stocked(tmp_path, range(games))
    expected, path = held(tmp_path), max(tmp_path.iterdir())
    sound = path.read_bytes()
    path.write_bytes(spoil(sound))
    (aside,) = Library(str(tmp_path)).set_damaged_aside()
    newer = stocked(tmp_path, range(100, 104))
    assert min(newer) > games
    Library(str(tmp_path)).remove(newer[0])  # which would merge shelves, but for the gap
    expected |= held(tmp_path)
    Path(aside).unlink()
    path.write_bytes(sound)
    stocked(tmp_path, [200])
    assert expected.items() < held(tmp_path).items()


@pytest.mark.parametrize("cut", [False, True])
def test_games_that_share_their_ids_are_all_kept(tmp_path, monkeypatch, cut):
    """The first release gave out a damaged shelf's ids again."""
    stocked(tmp_path / "old", range(4))
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "000001.txt").write_bytes(b"")
    library = Library(str(tmp_path / "new"))
    library.next_id = 2
    for seed in range(10, 15):
        library.add(club_game(seed))
    games = sorted([*held(tmp_path / "old").values(), *held(tmp_path / "new").values()])
    shutil.copy(tmp_path / "old" / "000001.txt", tmp_path / "new")
    assert len(Library(str(tmp_path / "new"))) == 9
    if cut:
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr("os.rename", lambda *_: 1 / 0)
            Library(str(tmp_path / "new")).mend()
    (added,) = stocked(tmp_path / "new", [20])
    Library(str(tmp_path / "new")).remove(added)
    assert sorted(held(tmp_path / "new").values()) == games


def test_a_file_in_place_of_the_folder_is_set_aside(tmp_path):
    (tmp_path / "library").write_text("mine")
    assert stocked(tmp_path / "library", [1]) == [1]
    assert (tmp_path / "library.damaged-1").read_text() == "mine"


def annotate(library, game_id, text="a note"):
    span = library.find(game_id).span
    end = span[1] + span[2]
    return amending.amend(span, (end, end, (f"comment 1 {text}\n".encode(),)), ("Aki", "Ben"))


def test_an_amended_game_keeps_its_place_and_is_known_by_its_first_checksum(tmp_path):
    stocked(tmp_path, range(3))
    before, library = held(tmp_path), Library(str(tmp_path))
    amending.set_favourite(library.find(2).span, True)
    assert held(tmp_path) == before
    annotate(library, 2)
    span = annotate(library, 2, "another" * 400)
    entry = library.find(2)
    assert (entry.span, entry.first_crc, entry.gote) == (span, before[2], "Ben")
    assert library.load(entry).main.comments == {1: "another" * 400}
    assert [each.favourite for each in library.entries()] == [False, True, False]
    assert all(each.is_sound() for each in library.entries())


def test_amending_hides_no_damage_and_leaves_room_to_delete(mount):
    flash, _ = mount(blank(26))
    library = Library()
    fill(library, 3)
    with pytest.raises(OSError, match="room"):
        for _ in range(100):
            annotate(library, 2, "x" * 2000)
    library.remove(2)
    path = library.find(1).span[0]
    with flash.open(path, "rb") as file:
        data = file.read()
    with flash.open(path, "wb") as file:
        file.write(data.replace(b"start", b"stArt", 1))
    with pytest.raises(files.DamagedError):
        annotate(library, 1)


def test_a_power_cut_while_amending_loses_no_game(mount):
    """It begins with what a cut left of a merge, which must not come back as copies."""
    flash, chip = mount(blank(40))
    library = Library()
    fill(library, 26)
    library.remove(1)
    library.remove(2)
    chip.pictures = []
    library.remove(6)
    kept = ids(library)
    for picture in chip.pictures:
        flash, chip = mount(picture)
        if ids(Library()) == kept and len(flash.listdir(library.folder)) == 2:
            break
    else:
        pytest.fail("no cut left a copy")
    chip.pictures = []
    annotate(Library(), 26)
    notes = []
    for picture in [*chip.pictures, bytes(chip.buffer)]:
        mount(picture)
        library = Library()
        assert ids(library) == kept and all(entry.is_sound() for entry in library.entries())
        notes.append(library.load(library.find(26)).main.comments.get(1))
    assert (notes[0], notes[-1], set(notes)) == (None, "a note", {None, "a note"})
