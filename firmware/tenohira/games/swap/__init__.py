"""A match-three puzzle: swap neighbouring animals to line up three of a kind."""

TITLE = ("Swap", "いれかえパズル")
TAGLINE = ("Line up three animals", "どうぶつを三びきそろえる")
ORDER = 2
