import json

from tenohira.checks import refuse_options, whole
from tenohira.rng import Random
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import LARGE
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, button_row

VERSION = 1


class Dice(Screen):
    name = "dice"

    def __init__(self, shell, seed, rolls):
        super().__init__(shell)
        self.seed, self.rolls = seed, rolls

    def total(self):
        rng = Random(self.seed)
        return sum(rng.between(1, 6) for _ in range(self.rolls))

    def build(self):
        self.label = self.add(Label((0, 120, 240, 30), str(self.total()), LARGE, align=CENTRE))
        button_row(
            self,
            (("menu", tr("Menu", "メニュー"), self.menu), ("roll", tr("Roll", "振る"), self.roll)),
        )

    def menu(self):
        self.shell.menu("", (("home", tr("Home", "ホーム"), self.shell.home),))

    def roll(self):
        if self.total() < 20:
            self.rolls += 1
            self.label.set(str(self.total()))
            self.shell.click()
            self.suspend()

    def suspend(self):
        self.shell.storage.save("dice", VERSION, json.dumps([self.seed, self.rolls]))

    def state(self):
        return {"over": self.total() >= 20, "game": {"rolls": self.rolls}}


def parse(text):
    seed, rolls = json.loads(text)
    return whole(seed), whole(rolls, 0, 20)


def create(shell, options):
    refuse_options(options, "seed")
    saved = shell.storage.load("dice", VERSION, parse)
    if saved and not options:
        return Dice(shell, *saved)
    return Dice(shell, options.get("seed", shell.new_seed()), 0)
