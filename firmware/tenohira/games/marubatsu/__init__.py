"""Noughts and crosses, against four opponents or between two people."""

TITLE = ("Noughts & Crosses", "まるばつ")
TAGLINE = ("Three in a row", "三つならべたら勝ち")
ORDER = 1
