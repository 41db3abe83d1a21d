"""Shogi: rules and records here, the opponent in engine/, what the player sees in screens/."""

TITLE = ("Shogi", "将棋")
TAGLINE = ("Play, study and solve mates", "対局・棋譜・詰将棋")
ORDER = 0
