"""Kunitori: the conquest of Japan, turn by turn."""

TITLE = ("Kunitori", "国盗り")
TAGLINE = ("Unite the warring provinces", "戦国の天下を統一する")
ORDER = 4
