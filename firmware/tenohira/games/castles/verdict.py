"""Why a battle was lost. Each cause is weighed in men, as things stood when the battle turned."""

from micropython import const

from tenohira.games.castles.battle import Battle, standing
from tenohira.games.castles.campaign import allows
from tenohira.games.castles.soldiers import BURNT, FALLEN, RAISED, ROUTED, ROUTED_BY, SPENT
from tenohira.ui.language import tr

_MEN_A_VILLAGE = const(40)  # what one raises in the minute or so that it is missed
_FAR = const(6)  # steps


def causes(battle: Battle) -> "list[tuple[int, str, tuple[int, ...]]]":
    """Each as the men that it cost, its name, and the numbers that its text quotes."""
    facts = battle.turning or standing(battle.world)
    gold, men, best, away, rival = facts[-5:]
    raised = facts[RAISED], facts[RAISED + 1]
    short = raised[1] - raised[0]
    # A coin that was never spent is about half a man who was never raised.
    hoarded = min(gold // 2, short) if allows(battle.chapter, "tax") else 0
    raided = min(_MEN_A_VILLAGE * (facts[BURNT] - facts[BURNT + 1]), short - hoarded)
    beaten = facts[FALLEN] - facts[FALLEN + 1]
    found = [
        (hoarded, "tax", (gold, raised[0], raised[1])),
        (raided, "raids", (facts[BURNT],)),
        (short - hoarded - max(raided, 0), "growth", raised),
        (facts[SPENT] + facts[ROUTED] * (facts[SPENT] > 0), "siege", (facts[SPENT],)),
        (men - best if men > rival > best else 0, "scattered", (men, best, rival)),
        (best if away >= _FAR and best > rival and not battle.given_up else 0, "away", (best,)),
    ]
    if 2 * facts[ROUTED] > facts[FALLEN]:
        return found + [(beaten, "rout", (facts[ROUTED], facts[ROUTED_BY]))]
    return found + [(beaten, "piecemeal", (facts[FALLEN],))]


def cause(battle: Battle) -> "tuple[str, tuple[int, ...]]":
    """The weightiest. A battle that was given up while still level has none."""
    men, name, numbers = max(causes(battle))
    return (name, numbers) if men >= _MEN_A_VILLAGE else ("", ())


def explain(battle: Battle) -> str:
    name, numbers = cause(battle)
    text = _text(name) % numbers
    if name in ("growth", "piecemeal", "scattered"):
        text += _remedy(name, battle.chapter)
    return text


def _text(name: str) -> str:
    return {
        "": "",
        "tax": tr(
            "%d gold lay unspent, and you raised %d men to their %d. Cut the tax once your land"
            " is full.",
            "%d金が余り、集めた兵は%d、敵は%dでした。土地が埋まったら減税を。",
        ),
        "raids": tr(
            "Raiders burnt %d of your villages. Meet them early with a stronger captain.",
            "村を%dか所焼かれました。より強い武将で早めに迎え撃ちましょう。",
        ),
        "growth": tr("You raised %d men to their %d. ", "集めた兵は%d、敵は%dでした。"),
        "siege": tr(
            "You lost %d men on walls that held. Storm with more than the walls and their army"
            " together.",
            "城攻めで兵%dを失い、落とせませんでした。城壁と敵の本隊の合計より多い兵で攻めましょう。",
        ),
        "scattered": tr(
            "You had %d men, but your best army was %d against %d. ",
            "兵は%dいましたが、最大の部隊は%d、敵は%dでした。",
        ),
        "away": tr(
            "Your army of %d was far from home. Turn back when red arrows point at your castle.",
            "兵力%dの本隊が城から離れていました。赤い矢印が城へ向いたら引き返しましょう。",
        ),
        "rout": tr(
            "Your army of %d fell to one of %d. Back away from a higher number until you have"
            " more.",
            "兵力%dの部隊が%dの敵に敗れました。強い敵からは退き、兵を集めましょう。",
        ),
        "piecemeal": tr("You lost %d men in small bands. ", "兵%dを小勢のまま失いました。"),
    }[name]


def _remedy(name: str, chapter: int) -> str:
    """It names only orders that the player had."""
    if name != "growth":
        if allows(chapter, "rally"):
            return tr("Merge them with Rally.", "「集合」でまとめましょう。")
        return tr("March captains together to merge.", "武将を重ねて合流させましょう。")
    if allows(chapter, "tax"):
        return tr(
            "Tax high for the first minute, to pay for villages, and low after that.",
            "初めの1分は高い税で村を増やし、その後は減税を。",
        )
    return tr("Attack sooner, and burn their villages.", "早めに攻めて敵の村を焼きましょう。")
