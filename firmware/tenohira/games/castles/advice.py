"""The line under the status: what to do next, or what is going wrong."""

from tenohira.games.castles import soldiers
from tenohira.games.castles.battle import COMPUTER, PLAYER
from tenohira.games.castles.campaign import allows
from tenohira.games.castles.land import CAPTAIN, distance
from tenohira.games.castles.world import TICKS_A_SECOND, World
from tenohira.ui import theme
from tenohira.ui.language import tr

_MARGIN = 50  # for the recruits that a besieger meets; the goal is given in such steps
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


def advise(
    world: World, ours: "list[int]", theirs: "list[int]", chapter: int = 0
) -> "tuple[str, int]":
    """A text and its colour, given the two armies. It names only the chapter's orders."""
    if world.winner is not None:
        if world.winner == PLAYER:
            return tr("You took the red castle", "敵の城を落としました"), theme.ACCENT
        if world.walls[PLAYER]:
            return tr("You gave up", "降参しました"), _ALARM
        return tr("Your castle has fallen", "城を落とされました"), _ALARM
    strength = world.strength
    home, goal = world.castles
    rival = 0
    for each in theirs:
        if strength[each] >= CAPTAIN:
            rival = max(rival, strength[each])
            if distance(world.cell[each], home) <= 3:
                return tr("The enemy is at your castle!", "敵が城に迫っています！"), _ALARM
            if world.order[each] and world.target[each] == home:
                text = tr("%d men are marching on your castle!", "兵力%dの敵が城へ進軍中！")
                return text % strength[each], _ALARM
    captains = [each for each in ours if strength[each] >= CAPTAIN]
    if any([world.order[each] and world.target[each] == goal for each in captains]):
        return tr("Storming the red castle", "赤い城を攻めています"), theme.TEXT
    needed = min(((world.walls[COMPUTER] + rival) // _MARGIN + 1) * _MARGIN, 950)
    if any([strength[each] >= needed for each in captains]):
        text = tr("Strong enough: storm the red castle!", "今なら落とせる！赤い城へ進軍")
        return text, theme.ACCENT
    text = tr("To take the red castle, gather %d", "赤い城を落とせ（兵力%d以上）") % needed
    return _hint(world, len(captains), chapter) or text, theme.MUTED


def _hint(world: World, captains: int, chapter: int) -> str:
    """Hints take turns with the goal, eight seconds each."""
    seconds = world.ticks // TICKS_A_SECOND
    if seconds % 16 < 8:
        return ""
    if seconds < 16:
        return tr("Soldiers found villages by themselves", "兵は自分で村を作ります")
    if seconds < 32:
        return tr("Tap a blue soldier to give an order", "青い兵をタップすると命令できます")
    taxed = allows(chapter, "tax")
    affordable = world.coins(PLAYER) // world.price(PLAYER, soldiers.SETTLE)
    if taxed and world.tax[PLAYER] and affordable >= 2:
        return tr("Gold to spare: lower the tax for men", "金が余っています。減税で兵が増えます")
    if captains > 1:
        if allows(chapter, "rally"):
            return tr("Tap a captain, then Rally, to merge", "武将をタップし「集合」で合流")
        return tr("Tap one captain, then another, to merge", "武将、別の武将の順にタップで合流")
    if taxed and world.tax[PLAYER] < 2 and not affordable and seconds < 90:
        return tr("No gold for villages: raise the tax", "村を作る金がありません。増税を")
    if seconds < 64:
        return tr("Recruits merge, and 50 make a captain", "兵は自分で合流し、50で武将になります")
    return ""
