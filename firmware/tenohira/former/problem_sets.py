"""The screen of the problem sets, with the button that now has a module of its own."""

from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets as ProblemSets
from tenohira.games.shogi.screens.solving.problem_sets import create as create
from tenohira.games.shogi.screens.solving.set_buttons import SetButton as SetButton
