"""Records made up for tests: seeded random games, and one that has some of everything."""

import random
from array import array

from tenohira.games.shogi.game import Game
from tenohira.games.shogi.records.record import Line, Record
from tenohira.games.shogi.sfen import START_SFEN, parse_move

LOSES_A_BISHOP = "7g7f 3c3d 7i6h 2b8h+ 2g2f 8h9i"


def moves_of(text):
    return array("H", map(parse_move, text.split()))


def random_game(seed, plies, start=START_SFEN):
    """A game of just that length, if the start allows it: moves that would end it are avoided."""
    chance, game = random.Random(seed), Game(start)
    while len(game.moves) < plies:
        legal = list(game.position.legal_moves())
        chance.shuffle(legal)
        for move in legal:
            game.push(move)
            if game.position.has_legal_move():
                break
            game.pop()
        else:
            break
    return game


def club_game(seed, plies=115):
    """As the play screen stores one: names, a date, times, settings and a result."""
    chance, game = random.Random(seed), random_game(seed, plies)
    game.resign(game.position.side)
    record = Record.from_game(game)
    record.sente, record.gote, record.date = "あなた", "レベル 10", "2026-04-01 19:30:00"
    record.main.times = array("h", [chance.randrange(60) for _ in game.moves])
    record.settings = {"sente_level": -1, "gote_level": 10}
    return record


def add_line(record, parent, ply, moves, ending=None):
    line = Line(parent, ply)
    line.moves, line.ending = moves_of(moves), ending
    record.lines.append(line)
    return line


def annotated_game():
    """Lines 1 and 2 replace the main line's second move, and line 3 the third move of line 1."""
    record = Record()
    record.sente, record.gote, record.date = "先手の人", "Second Player", "2026-04-01 19:30:00"
    record.tags = [("棋戦", "例会"), ("持ち時間", "20分+30秒")]
    record.main.moves = moves_of("7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b")
    record.main.times = [1, 2, 30, 4, 3725, 0]
    record.main.comments = {0: "Before the game", 3: "角交換\n\n  二行目 \\n"}
    record.main.ending = (1, "resignation")
    add_line(record, 0, 1, "8c8d 2g2f 8d8e", (None, "interrupted")).comments = {2: "居飛車"}
    add_line(record, 0, 1, "8b3b")
    add_line(record, 1, 2, "6g6f")
    return record


def contents(record):
    """Everything in a record, whatever the order of its lines, to compare."""

    def tree(number):
        line = record.lines[number]
        children = [n for n, child in enumerate(record.lines) if n and child.parent == number]
        children.sort(key=lambda child: record.lines[child].ply)
        own = line.ply, list(line.moves), list(line.times), line.comments, line.ending
        return own, [tree(child) for child in children]

    return record.start, record.sente, record.gote, record.date, record.tags, tree(0)


def mutations(data, seed, count):
    """Damaged copies of some bytes: parts lost, doubled, swapped or overwritten."""
    chance = random.Random(seed)
    junk = [b"0", b"9" * 30, b"-1", b"\n", b" ", b"+", b"*", b"\\", b"\xff", b"null", b"[]", b"/"]
    junk += [
        word.encode()
        for word in [
            "同",
            "成",
            "打",
            "：",
            "▲",
            "変化：1手",
            "まで1手で",
            "十八",
            "|",
            "%KACHI",
            "00AL",
        ]
    ]
    for _ in range(count):
        pieces = data.splitlines(keepends=True) if chance.random() < 0.4 else None
        if pieces is None or len(pieces) < 3:
            pieces = [character.encode() for character in data.decode()]
        for _ in range(chance.randint(1, 3)):
            here, there = chance.randrange(len(pieces)), chance.randrange(len(pieces))
            pieces[here] = chance.choice(
                [b"", pieces[there], pieces[here] * 2, chance.choice(junk), b"%d" % (there % 10)]
            )
        yield b"".join(pieces)
