"""The player's half-made order: the chosen province, and the march or envoy being planned."""

from tenohira.games.kunitori.realm import ATTACK, MOST_TROOPS, MOVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.kunitori.realm import Order, Realm


class Commander:
    def __init__(self, realm: "Realm", player: int) -> None:
        self._realm = realm
        self._player = player
        self.choose(-1)

    def choose(self, province: int) -> None:
        """Start afresh from this province, or from none with -1."""
        self.chosen = province
        self.moving = False
        self.march: Order | None = None
        self.envoy: Order | None = None

    def can(self, kind: int) -> bool:
        """Whether the chosen province can be given this kind of order, other than an attack."""
        if self.chosen < 0:
            return False
        if kind == MOVE:
            return bool(self._destinations())
        return self._realm.allows((kind, self.chosen, 0, 0))

    def targets(self) -> "Sequence[int]":
        """Where the chosen province's troops can go."""
        if self.march:
            return (self.march[2],)
        return self._destinations() if self.moving else self._foes()

    def pick(self, province: int) -> None:
        """Answer a tap on the map."""
        if province in (self._destinations() if self.moving else self._foes()):
            self.march = (MOVE if self.moving else ATTACK, self.chosen, province, 0)
            self._send(MOST_TROOPS)
        else:
            self.choose(-1 if province == self.chosen else province)

    def most_troops(self) -> int:
        troops = self._realm.troops
        if self.march and self.moving:
            return min(troops[self.chosen], MOST_TROOPS - troops[self.march[2]])
        return troops[self.chosen]

    def adjust(self, direction: int) -> None:
        """Send about a tenth more or fewer."""
        if self.march:
            self._send(self.march[3] + direction * max(1, (self.most_troops() + 5) // 10))

    def _send(self, troops: int) -> None:
        if self.march:
            self.march = self.march[:3] + (max(1, min(troops, self.most_troops())),)

    def _foes(self) -> "list[int]":
        realm, chosen = self._realm, self.chosen
        if chosen < 0 or realm.clan != self._player or not realm.can_march(chosen):
            return []
        return [
            each for each in realm.atlas.neighbours[chosen] if realm.owner[each] != self._player
        ]

    def _destinations(self) -> "list[int]":
        realm = self._realm
        if not realm.can_march(self.chosen):
            return []
        return [each for each in realm.connected(self.chosen) if realm.troops[each] < MOST_TROOPS]
