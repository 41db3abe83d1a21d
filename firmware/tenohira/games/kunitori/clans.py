"""The eight clans, from west to east."""

from micropython import const

COUNT = const(8)
NOBODY = const(8)  # The owner of a province that still has a lord of its own.
GENTLEST = const(2)  # Chosokabe, whose island suits a first game.

NAMES = (
    ("Shimazu", "島津"),
    ("Otomo", "大友"),
    ("Chosokabe", "長宗我部"),
    ("Mori", "毛利"),
    ("Oda", "織田"),
    ("Takeda", "武田"),
    ("Uesugi", "上杉"),
    ("Hojo", "北条"),
)
COLOURS = (0xF09A4E, 0xF2A0C8, 0xB49AF0, 0x7CC46E, 0xF5D64A, 0xEE6E62, 0x7AB0F0, 0x5ED0C0)

BOLD = const(0)  # Attacks on thin odds, and may break a truce.
THRIFTY = const(1)  # Develops first.
WARY = const(2)  # Builds castles, and leaves strong garrisons.
CUNNING = const(3)  # Preys on weaker clans, and may break a truce.
TEMPERS = (BOLD, THRIFTY, CUNNING, WARY, BOLD, CUNNING, WARY, THRIFTY)

# The home province, the second one, and the gold: clans with many neighbours get more.
STARTS = (
    ("satsuma", "hyuga", 6),
    ("bungo", "chikuzen", 12),
    ("tosa", "awa", 70),
    ("aki", "izumo", 36),
    ("owari", "ise", 50),
    ("kai", "shinano", 60),
    ("echigo", "etchu", 24),
    ("musashi", "kazusa", 6),
)
