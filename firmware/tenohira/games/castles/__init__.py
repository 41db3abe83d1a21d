"""Castle against castle, in real time: grow villages, gather an army, storm the keep."""

TITLE = ("Castles", "城攻め")
TAGLINE = ("Raise an army, take the castle", "村を育てて敵の城を落とす")
ORDER = 3
