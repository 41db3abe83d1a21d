"""The line under the status: what to do next, or what is going wrong."""

from tenohira.games.castles import soldiers
from tenohira.games.castles.battle import COMPUTER, PLAYER
from tenohira.games.castles.land import CAPTAIN, distance
from tenohira.games.castles.world import TICKS_A_SECOND, World
from tenohira.ui import theme
from tenohira.ui.language import tr

_MARGIN = 20  # for the recruits that a besieger meets
_ALARM = theme.rgb(0xFF8A70)


def prompt(world: World, soldier: int, order: int) -> str:
    """What the next tap will do, while a soldier is chosen."""
    if order == soldiers.MARCH:
        text = tr("Strength %d: tap where to march", "兵力%d：行き先をタップ")
        return text % world.strength[soldier]
    if order == soldiers.SETTLE:
        text = tr("Village, %d gold: tap a place", "村（%d金）：場所をタップ")
    elif order == soldiers.ENCLOSE:
        text = tr("Fence, %d gold: tap a place", "柵（%d金）：場所をタップ")
    else:
        text = tr("Bridge, %d gold a span: tap water", "橋（1マス%d金）：水をタップ")
    return text % world.price(PLAYER, order)


def advise(world: World, ours: "list[int]", theirs: "list[int]") -> "tuple[str, int]":
    """A text and its colour, given the two armies."""
    if world.winner is not None:
        if world.winner == PLAYER:
            return tr("You took the red castle", "敵の城を落としました"), theme.ACCENT
        return tr("Your castle has fallen", "城を落とされました"), _ALARM
    strength = world.strength
    best = max([strength[each] for each in ours] or [0])
    captains = [each for each in theirs if strength[each] >= CAPTAIN]
    home = world.castles[PLAYER]
    if any(distance(world.cell[each], home) <= 3 for each in captains):
        return tr("The enemy is at your castle!", "敵が城に迫っています！"), _ALARM
    if best > max([world.walls[COMPUTER]] + [strength[each] for each in captains]) + _MARGIN:
        text = tr("Strong enough: storm the red castle!", "今なら落とせる！赤い城へ進軍")
        return text, theme.ACCENT
    goal = tr("Take the red castle: gather over %d", "赤い城を落とせ（兵力%d以上）")
    return _hint(world, ours) or goal % world.walls[COMPUTER], theme.MUTED


def _hint(world: World, ours: "list[int]") -> str:
    """Hints take turns with the goal, eight seconds each."""
    seconds = world.ticks // TICKS_A_SECOND
    if seconds % 16 < 8:
        return ""
    if seconds < 16:
        return tr("Soldiers found villages by themselves", "兵は自分で村を作ります")
    if seconds < 48:
        return tr("Tap a blue soldier to give an order", "青い兵をタップすると命令できます")
    affordable = world.coins(PLAYER) // world.price(PLAYER, soldiers.SETTLE)
    if world.tax[PLAYER] > 2 and affordable >= 2:
        return tr("Gold to spare: lower the tax for men", "金が余っています。減税で兵が増えます")
    if sum(1 for each in ours if world.strength[each] >= CAPTAIN) > 1:
        return tr("Tap a captain, then Rally, to merge", "武将をタップし「集合」で合流")
    if world.tax[PLAYER] < 2 and not affordable:
        return tr("No gold for villages: raise the tax", "村を作る金がありません。増税を")
    return ""
