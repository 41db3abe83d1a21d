"""The even game and the handicaps. The giver plays gote's pieces and moves first."""

from .game import BELOW_TOP_RANKS

# Each row: id (the JKF preset), KIF name, English name, the top two ranks.
HANDICAPS = (
    ("HIRATE", "平手", "Even", "lnsgkgsnl/1r5b1"),
    ("KY", "香落ち", "Lance", "lnsgkgsn1/1r5b1"),
    ("KY_R", "右香落ち", "Right lance", "1nsgkgsnl/1r5b1"),
    ("KA", "角落ち", "Bishop", "lnsgkgsnl/1r7"),
    ("HI", "飛車落ち", "Rook", "lnsgkgsnl/7b1"),
    ("HIKY", "飛香落ち", "Rook and lance", "lnsgkgsn1/7b1"),
    ("2", "二枚落ち", "2 pieces", "lnsgkgsnl/9"),
    ("3", "三枚落ち", "3 pieces", "lnsgkgsn1/9"),
    ("4", "四枚落ち", "4 pieces", "1nsgkgsn1/9"),
    ("5", "五枚落ち", "5 pieces", "2sgkgsn1/9"),
    ("5_L", "左五枚落ち", "5 pieces, left", "1nsgkgs2/9"),
    ("6", "六枚落ち", "6 pieces", "2sgkgs2/9"),
    ("7_L", "左七枚落ち", "7 pieces, left", "2sgkg3/9"),
    ("7_R", "右七枚落ち", "7 pieces, right", "3gkgs2/9"),
    ("8", "八枚落ち", "8 pieces", "3gkg3/9"),
    ("10", "十枚落ち", "10 pieces", "4k4/9"),
)


def handicap_sfen(handicap_id: str) -> str:
    """The start position of a handicap. An unknown id raises KeyError."""
    for row in HANDICAPS:
        if row[0] == handicap_id:
            return row[3] + BELOW_TOP_RANKS + ("b - 1" if row is HANDICAPS[0] else "w - 1")
    raise KeyError(handicap_id)


def handicap_of(sfen: str) -> "tuple[str, str, str, str] | None":
    """The row of HANDICAPS that starts from this position, if there is one."""
    for row in HANDICAPS:
        if sfen.startswith(row[3]) and sfen == handicap_sfen(row[0]):
            return row
    return None
