"""Leads self-play into positions that a short search would never reach by itself."""

import random

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine.book import book_move
from tenohira.games.shogi.engine.kernel.tables import SQUARES
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.position import Position, PositionError
from tenohira.games.shogi.sfen import START_SFEN, format_sfen, parse_move

_HANDICAP_SHARE = 0.04
_BOOK_SHARE = 0.5  # the book has the castles
_BOOK_PLIES = range(6, 50)
_RANGING_ROOKS = (("2h5h", "2h6h", "2h7h", "2h8h"), ("8b5b", "8b4b", "8b3b", "8b2b"))
_FAR_SQUARES = SQUARES[:45], SQUARES[-45:]  # from the middle rank on, for each side
_TRIES = 20


def opened_game(dice: random.Random, position: Position, move_limit: int) -> Game:
    """A handicap, the start of a book line, or the even start."""
    handicap = dice.random() < _HANDICAP_SHARE
    start = handicap_sfen(dice.choice(HANDICAPS[1:8])[0]) if handicap else START_SFEN
    game = Game(start, move_limit=move_limit, position=position)
    if dice.random() < _BOOK_SHARE:
        seed, plies = dice.getrandbits(29), dice.choice(_BOOK_PLIES)
        while len(game.moves) < plies and (move := book_move(position, seed)):
            game.push(move)
    return game


def odd_opening_move(game: Game, dice: random.Random) -> int:
    """Now and then a random move or a ranging rook, which the engine seldom picks itself."""
    legal = game.position.legal_moves()
    if dice.random() < 0.1:
        rook_move = parse_move(dice.choice(_RANGING_ROOKS[game.position.side]))
        if rook_move in legal:
            return rook_move
    return dice.choice(legal) if dice.random() < 0.15 else codes.NO_MOVE


def with_kings_advanced(position: Position, dice: random.Random) -> str | None:
    """One king or both, set down out of check in the far half. None if no square was found."""
    for _ in range(_TRIES):
        board = bytearray(position.board)
        for side in dice.choice(((0,), (1,), (0, 1))):
            target = dice.choice([square for square in _FAR_SQUARES[side] if not board[square]])
            king = position.king(side)
            board[target], board[king] = board[king], codes.EMPTY
        sfen = format_sfen(board, position.hands, position.side)
        try:
            if not Position(sfen, position.kernel).in_check():
                return sfen
        except PositionError:
            continue
    return None
