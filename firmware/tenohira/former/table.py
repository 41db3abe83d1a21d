"""The table, and the start of the paths by which screens were opened."""

from tenohira.games.shogi.screens.table import LONGER, PREFERENCES_VERSION, Table, side_name

SCREENS = "tenohira.games.shogi.screens."
