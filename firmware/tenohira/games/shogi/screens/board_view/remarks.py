"""What the board says of a refused move and of a held piece. Each remark fits the status line."""

from tenohira.games.shogi import codes, reach
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.board_view.board import BoardView


def refuse(
    view: "BoardView", position: "Position", place: int, target: int, dragged: bool
) -> None:
    """Say why the piece of `place` may not go to a square, unless the tap only called it off."""
    in_hand = place < codes.FIRST_SQUARE
    if not (dragged or in_hand or _looks_like_a_move(position, place, target)):
        return
    reason, at_fault = reach.refusal(position, place & codes.KIND if in_hand else place, target)
    if reason == reach.TWO_PAWNS:
        text = tr("You have a pawn on that file already", "二歩：同じ筋に歩は2枚置けません")
    elif reason == reach.PAWN_DROP_MATE:
        text = tr("A pawn may not be dropped to give mate", "打ち歩詰め：歩を打って詰ますのは反則")
    elif reason == reach.DEAD_PIECE:
        text = tr("It could never move from there", "行き所のない駒は打てません")
    elif reason == reach.KING_IN_CHECK and position.in_check():
        text = tr("Your king would still be in check", "その手では王手を防げません")
    elif reason == reach.KING_IN_CHECK:
        text = tr("Your king could then be taken", "その手では玉を取られてしまいます")
    elif in_hand:
        text = tr("A drop needs an empty square", "駒のあるマスには打てません")
    elif at_fault != [target]:
        text = tr("Another piece is in the way", "途中の駒は飛び越せません")
    elif position.board[target] & codes.owner_bit(position.side):
        text = tr("A piece of yours is there", "味方の駒がいるマスには進めません")
    else:
        text = tr("That piece does not move that way", "その駒は、そこへは動けません")
    view.remark(text, at_fault)
    view.refusal = reason


def _looks_like_a_move(position: "Position", origin: int, target: int) -> bool:
    """A tap on an empty square far from the piece, and off its lines, is only meant to cancel."""
    across = abs(codes.file_of(origin) - codes.file_of(target))
    along = abs(codes.rank_of(origin) - codes.rank_of(target))
    if position.board[target] or max(across, along) <= 2 or not across:
        return True
    return reach.slides(position.board[origin]) and along in (0, across)


def describe(view: "BoardView", contents: bytes, place: int, with_moves: bool) -> None:
    """Name the piece of a place. `contents` is what the view shows: the hands lie in its wall."""
    on_board, squares = place >= codes.FIRST_SQUARE, []
    piece = contents[place] if on_board else place & codes.KIND
    board = bytes((codes.WALL,)) * codes.FIRST_SQUARE + contents[codes.FIRST_SQUARE :]
    for square in reach.reach(board, place) if on_board and with_moves else ():
        if not contents[square] & piece & codes.WALL:  # the bits of their owners
            squares.append(square)
    view.remark(_introduction(piece & 15), (place,) if with_moves else (), squares)


def _introduction(form: int) -> str:
    """The forms are in the order of their codes. No king is promoted."""
    return tr(
        "玉 King: one step any way\n"
        "歩 Pawn: one step ahead\n"
        "香 Lance: slides ahead\n"
        "桂 Knight: jumps two ahead and one aside\n"
        "銀 Silver: one step ahead or diagonally\n"
        "角 Bishop: slides diagonally\n"
        "飛 Rook: slides straight\n"
        "金 Gold: one step, but not diagonally back\n"
        "\n"
        "と Tokin (promoted pawn): moves as a gold\n"
        "杏 Promoted lance: moves as a gold\n"
        "圭 Promoted knight: moves as a gold\n"
        "全 Promoted silver: moves as a gold\n"
        "馬 Horse: as a bishop, or one step straight\n"
        "龍 Dragon: as a rook, or one step diagonally",
        "玉（ぎょく）：どの方向にも1マス\n"
        "歩（ふ）：前に1マス\n"
        "香車（きょうしゃ）：前にどこまでも\n"
        "桂馬（けいま）：2マス前の左右に跳ぶ\n"
        "銀（ぎん）：前と斜めに1マス\n"
        "角（かく）：斜めにどこまでも\n"
        "飛車（ひしゃ）：縦横にどこまでも\n"
        "金（きん）：縦横と斜め前に1マス\n"
        "\n"
        "と金（成った歩）：金と同じ動き\n"
        "成香（なりきょう）：金と同じ動き\n"
        "成桂（なりけい）：金と同じ動き\n"
        "成銀（なりぎん）：金と同じ動き\n"
        "馬（うま）：角の動きと、縦横に1マス\n"
        "龍（りゅう）：飛車の動きと、斜めに1マス",
    ).split("\n")[form]
