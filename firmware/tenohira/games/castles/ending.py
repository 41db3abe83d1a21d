"""The result of a battle, as its dialog tells it."""

from tenohira.games.castles import verdict
from tenohira.games.castles.battle import PLAYER, Battle
from tenohira.games.castles.campaign import CHAPTERS
from tenohira.games.castles.panels import clock
from tenohira.ui.language import tr


def result(battle: Battle, best_before: int) -> "tuple[str, str, str]":
    """The title, the text, and the label of the way on. `best_before` is -1 if not known."""
    ticks = battle.world.ticks
    if battle.world.winner != PLAYER:
        text = tr("Your castle fell at %s.\n", "%sで城が落ちました。\n")
        if battle.given_up:
            text = tr("You gave up at %s.\n", "%sで降参しました。\n")
        text = (text % clock(ticks) + verdict.explain(battle)).strip()
        return tr("Defeat", "落城"), text, tr("Try again", "もう一度")
    text = tr("You took the castle in %s.", "%sで敵の城を落としました。") % clock(ticks)
    if best_before == 0 or ticks < best_before:
        text += tr("\nA new best time!", "\n最短記録です！")
    elif best_before > 0:
        text += tr("\nYour best is %s.", "\n最短記録は%sです。") % clock(best_before)
    if battle.earlier:
        text += tr(
            "\nIt began in an earlier version, so it counts with the old records.",
            "\n以前の版で始めた戦いなので、旧記録として扱います。",
        )
    onward = tr("Next map", "次の地図")
    if battle.chapter == CHAPTERS:
        text += tr(
            "\nThe campaign is won! Every map can also be played on Hard.",
            "\n全ての城を落としました！どの地図も上級で遊べます。",
        )
    elif battle.chapter:
        onward = tr("Next battle", "次の合戦")
    return tr("Victory", "勝利"), text, onward
