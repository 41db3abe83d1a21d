"""The campaign: every map once, with one more order allowed in each of the first six chapters."""

from micropython import const

ORDERS = ("march", "rally", "tax", "village", "bridge", "fence")
# Each chapter's map and level. Its briefing is in campaign.en.txt and campaign.ja.txt.
MAPS = bytes((0, 2, 4, 1, 5, 3, 6, 7, 8))
LEVELS = bytes((1, 1, 1, 1, 1, 2, 2, 2, 2))
CHAPTERS = const(9)


def allows(chapter: int, order: str) -> bool:
    """Chapters count from 1. A battle outside the campaign has chapter 0, and every order."""
    return not chapter or ORDERS.index(order) < chapter
