"""A play screen that obeys its buttons' names."""

from tenohira.former.board_screen import BoardScreen
from tenohira.games.shogi.screens.playing import play


class Play(play.Play):
    command = BoardScreen.command

    def obey(self, name: str) -> None:
        relay, turns = self.table.relay, self.turns
        actions = {
            "new-game": relay.link(relay.open_new_game),
            "menu": self.open_menu,
            "resign": self.resign,
            "impasse": self.impasse,
            "flip": self.flip,
            "undo": turns.undo,
            "redo": turns.redo,
            "hint": turns.hint,
            "hurry": turns.hurry,
            "move-now": turns.hurry,
            "pause": turns.pause,
        }
        actions[name]()


create = Play
