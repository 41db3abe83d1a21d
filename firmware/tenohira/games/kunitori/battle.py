"""One battle. The forecast lists every way that it can go, so it is exact.

`lead` is the percent that a general adds to the attack, and `bonus` what a general and the winter
add to the defence.
"""

from micropython import const

LUCKS = (80, 85, 90, 95, 100, 105, 110, 115, 120)  # Percent of the attack; equally likely.

MILITIA = const(10)  # Defends even an empty province.
_PERCENT_A_CASTLE = const(25)


def defence(troops: int, castle: int, bonus: int = 0) -> int:
    """The strength of a province, in hundredths of a troop."""
    return (troops + MILITIA) * (100 + _PERCENT_A_CASTLE * castle + bonus)


def fight(
    attackers: int, defenders: int, castle: int, luck: int, lead: int = 0, bonus: int = 0
) -> "tuple[bool, int, int]":
    """Whether the province falls, and the attackers and the defenders who are left.

    A conquest costs nearly the strength that it overcomes. Half of a beaten army gets home.
    """
    luck = luck * (100 + lead) // 100
    attack, hold = attackers * luck, defence(defenders, castle, bonus)
    if attack > hold:
        return True, attackers - (4 * hold + hold * hold // attack) // (5 * luck), 0
    return False, attackers // 2, defenders - defenders * attack // hold * attack // hold * 2 // 3


def forecast(
    attackers: int, defenders: int, castle: int, lead: int = 0, bonus: int = 0
) -> "tuple[int, int, int]":
    """The percent chance to win, and the fewest and the most attackers left after a win."""
    outcomes = [fight(attackers, defenders, castle, luck, lead, bonus) for luck in LUCKS]
    left = [survivors for won, survivors, _ in outcomes if won]
    return (len(left) * 100 // len(LUCKS), min(left), max(left)) if left else (0, 0, 0)
