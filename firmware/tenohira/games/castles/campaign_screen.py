"""Choosing one of the campaign's chapters that have been reached, with its briefing."""

from tenohira.files import beside
from tenohira.games.castles import atlas
from tenohira.games.castles.campaign import CHAPTERS, LEVELS, MAPS
from tenohira.games.castles.chooser import Chooser, Panel, level_names
from tenohira.ui import theme
from tenohira.ui.canvas import RIGHT
from tenohira.ui.controls import Paragraph
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.castles.app import PlayScreen
    from tenohira.ui.host import Host


class CampaignScreen(Chooser):
    name = "castles-campaign"

    def __init__(self, shell: "Host", play: "PlayScreen", chapter: int) -> None:
        """Offers `chapter`, or for 0 the furthest that has been reached."""
        super().__init__(shell, play)
        self._won = atlas.chapters_won(shell.storage)
        self._reached = min(self._won + 1, CHAPTERS)
        self.chapter = min(chapter or self._reached, self._reached)

    def build(self) -> None:
        self.number, self.level = MAPS[self.chapter - 1], LEVELS[self.chapter - 1]
        names = [
            "%d/%d  %s" % (at + 1, CHAPTERS, tr(*self.titles[MAPS[at]]))
            for at in range(self._reached)
        ]
        self.lay_out("chapter", tr("Battle", "合戦"), names, self.chapter - 1)
        with open(beside(__file__, tr("campaign.en.txt", "campaign.ja.txt")), "rb") as file:
            for _chapter in range(self.chapter):
                heading, text, _blank = [file.readline().decode().strip() for _ in range(3)]
        level = level_names()[self.level - 1] + " ★" * (self.chapter <= self._won)
        self.add(Panel((0, 196, 240, 98)))
        self.add(Label((6, 199, 164, 20), heading, BODY, theme.ACCENT))
        self.add(Label((170, 199, 64, 20), level, SMALL, theme.MUTED, RIGHT))
        self.add(Paragraph((6, 220, 228, 74), text))

    def turn(self, index: int) -> None:
        self.chapter = index + 1
        self.rebuild()
