"""The stages through which the heap and the stack are watched. Each ends on a play screen."""

from collections.abc import Collection, Sequence

from tenohira_tools.errors import ToolError

OTHER_GAMES = ("marubatsu", "swap", "castles", "kunitori")
STEPS = {
    "a move and its reply": "7g 7f 1500 @hint 6000 @undo @redo",
    "menu": "@menu @close",
    "settings": "@menu @settings @back",
    "library": "@menu @library @find @condition-5 @value-1 @search 1000 @back",
    "a record with variations": (
        "@menu @library @game-0 @next @variations @line-2 @next @comment @close"
        " @menu @last @menu @flip @back @back @back 100"
    ),
    "keyboard": "@menu @library @game-0 @menu @sente-name @key-あ @done @back @back",
    "coach and exercises": (
        "@menu @library @game-0 @menu @analysis . @mark-0 @refutation @next @back @back"
        " @try-again 5i 5h 1500 @hint @back @back @back @back"
    ),
    "resigning": "@menu @resign @yes 500",
    "review": "@menu @review @next @next @previous @list @back @back",
    "review, turned round": "@menu @review @menu @last @menu @flip @list @back @back",
    "review's engine": "@menu @review @menu @last @previous @menu @engine 3000 @back @back",
    "analysis": "@menu @analysis 1500 @graph @next 1500 @back 500 @back 500 @back",
    "mate problems": (
        "@menu @problems 1500 @list-3 @problem-2 4b 2b 1500 @hint @back @back"
        " @timed-run @yes @next . @next . @next . @yes @next . @next . @next ."
        " @close @collections @back . @again @hint @back @back"
    ),
    "lessons": "@menu @lessons @lesson-0 @next 7g 7e 7g 7f @next @hint @back @back",
    "practice": "@menu @openings @opening-1 1000 8c 8d 3c 3d 1000 @hint @side @back @back",
    "rating": "@menu @results @view @back",
    "editor": "@menu @editor @back",
    "new game": "@menu @new-game @back",
    **{game: f"@menu @home @{game} 500" for game in OTHER_GAMES},
}
# The screens of shogi that come after these count on the state in which they leave the game.
_GROUNDWORK = ("a move and its reply", "resigning")


def choose(stages: Sequence[str], wanted: Collection[str]) -> list[str]:
    """The stages whose names start with a wanted word, or all. They keep their order."""
    for word in wanted:
        if not any(stage.startswith(word) for stage in stages):
            raise ToolError(f"there is no stage {word!r}: choose from {'; '.join(stages)}")
    return [stage for stage in stages if stage.startswith(tuple(wanted) or "")]


def route(stages: Sequence[str], wanted: Collection[str]) -> list[str]:
    """The chosen stages, and those that they need."""
    chosen = choose(stages, wanted)
    last = max((stages.index(stage) for stage in chosen if stage not in OTHER_GAMES), default=0)
    return [s for at, s in enumerate(stages) if s in chosen or (s in _GROUNDWORK and at < last)]
