"""Kunitori's Japan: coasts and provinces, from which both the picture and the borders are made.

The land is drawn fat, and small provinces are merged, so that each can take a stylus.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

WIDTH, HEIGHT = 320, 212
SEA = -1

# Clockwise, as x,y in screen pixels.
_COASTS = {
    "Honshu": """52,121 51,108 57,103 65,102 75,95 85,89 91,84 103,82 107,87 121,86 134,84 144,80
        151,82 150,90 157,93 163,90 164,83 171,76 181,69 185,62 185,54 194,49 205,47 202,55
        195,61 197,68 204,69 211,64 222,60 233,53 243,44 249,35 251,27 246,24 251,20 250,12
        257,9 258,2 266,2 268,10 278,11 280,7 273,6 275,1 288,1 290,11 297,18 304,31 304,44
        300,53 301,62 293,63 291,72 294,84 293,98 290,110 292,122 301,135 295,140 294,154
        285,168 275,173 273,162 276,151 271,149 268,154 269,162 263,159 257,161 258,171
        252,181 246,177 247,169 240,170 235,180 220,179 205,180 208,174 201,173 198,163
        194,164 194,174 201,183 197,189 187,192 181,203 170,210 160,205 154,195 148,186
        149,173 156,164 155,153 145,151 135,146 123,149 112,147 101,145 91,144 86,139 82,145
        72,140 61,137 53,133""",
    "Kyushu": """47,131 50,140 58,144 65,144 66,151 61,155 68,158 69,168 63,177 60,190 57,201
        48,203 47,208 37,211 36,200 32,196 30,207 18,207 13,203 16,196 13,186 18,178 20,169
        20,163 16,165 15,172 8,170 4,173 5,163 1,155 2,143 11,136 21,137 27,131 37,128""",
    "Shikoku": """75,169 85,163 91,153 98,153 102,159 111,158 117,155 127,153 138,157 142,165
        143,175 136,184 131,195 125,190 115,192 108,198 102,208 90,207 84,200 83,187 80,179
        80,173 73,173""",
}
# Sado and Tsushima, which belong to nobody.
ISLETS = ("222,42 228,35 231,37 229,41 232,43 225,49", "8,116 12,111 14,114 10,124 7,123")


class Seat(NamedTuple):
    name: str
    kanji: str
    island: str
    x: int
    y: int
    income: int


SEATS = (
    Seat("Satsuma", "薩摩", "Kyushu", 28, 192, 3),
    Seat("Hyuga", "日向", "Kyushu", 45, 189, 3),
    Seat("Higo", "肥後", "Kyushu", 33, 171, 3),
    Seat("Hizen", "肥前", "Kyushu", 14, 153, 3),
    Seat("Chikuzen", "筑前", "Kyushu", 35, 141, 4),
    Seat("Bungo", "豊後", "Kyushu", 55, 165, 3),
    Seat("Iyo", "伊予", "Shikoku", 92, 171, 3),
    Seat("Tosa", "土佐", "Shikoku", 102, 191, 3),
    Seat("Awa", "阿波", "Shikoku", 127, 168, 3),
    Seat("Suo", "周防", "Honshu", 64, 121, 3),
    Seat("Aki", "安芸", "Honshu", 89, 127, 4),
    Seat("Izumo", "出雲", "Honshu", 93, 101, 3),
    Seat("Bizen", "備前", "Honshu", 114, 131, 4),
    Seat("Inaba", "因幡", "Honshu", 121, 101, 2),
    Seat("Harima", "播磨", "Honshu", 140, 132, 4),
    Seat("Tanba", "丹波", "Honshu", 147, 105, 3),
    Seat("Yamashiro", "山城", "Honshu", 164, 143, 7),
    Seat("Kii", "紀伊", "Honshu", 165, 188, 3),
    Seat("Ise", "伊勢", "Honshu", 183, 168, 4),
    Seat("Omi", "近江", "Honshu", 173, 118, 5),
    Seat("Echizen", "越前", "Honshu", 177, 90, 4),
    Seat("Etchu", "越中", "Honshu", 202, 81, 3),
    Seat("Mino", "美濃", "Honshu", 198, 114, 5),
    Seat("Owari", "尾張", "Honshu", 197, 143, 5),
    Seat("Mikawa", "三河", "Honshu", 217, 164, 3),
    Seat("Suruga", "駿河", "Honshu", 243, 161, 4),
    Seat("Kai", "甲斐", "Honshu", 230, 137, 4),
    Seat("Shinano", "信濃", "Honshu", 220, 110, 4),
    Seat("Echigo", "越後", "Honshu", 235, 72, 5),
    Seat("Kozuke", "上野", "Honshu", 250, 104, 3),
    Seat("Musashi", "武蔵", "Honshu", 257, 134, 5),
    Seat("Kazusa", "上総", "Honshu", 284, 146, 3),
    Seat("Hitachi", "常陸", "Honshu", 278, 113, 4),
    Seat("Aizu", "会津", "Honshu", 272, 82, 3),
    Seat("Dewa", "出羽", "Honshu", 260, 46, 3),
    Seat("Mutsu", "陸奥", "Honshu", 288, 48, 3),
    Seat("Tsugaru", "津軽", "Honshu", 273, 21, 2),
)

# Each crossing joins the provinces under its two ends.
CROSSINGS = (
    ((43, 135), (56, 126)),
    ((65, 165), (84, 176)),
    ((92, 141), (94, 157)),
    ((131, 157), (136, 143)),
    ((139, 172), (152, 182)),
)


def outline(points: str, scale: int) -> np.ndarray:
    """A mask of the polygon with its corners cut, at `scale` samples a pixel."""
    corners = np.array([point.split(",") for point in points.split()], float) * scale
    following = np.roll(corners, -1, 0)
    cut = np.stack([corners * 0.8 + following * 0.2, corners * 0.2 + following * 0.8], 1)
    image = Image.new("1", (WIDTH * scale, HEIGHT * scale))
    ImageDraw.Draw(image).polygon(cut.ravel().tolist(), 1)
    return np.asarray(image)


def around(samples: np.ndarray) -> list[np.ndarray]:
    """The four neighbours of every sample. The map's edges are sea, so wrapping is harmless."""
    return [np.roll(samples, step, axis) for step in (1, -1) for axis in (0, 1)]


def provinces(scale: int) -> np.ndarray:
    """The province of every sample: the nearest seat on its island, through a gentle warp."""
    owner = np.full((HEIGHT * scale, WIDTH * scale), SEA)
    places = np.array([(seat.x, seat.y) for seat in SEATS])
    for island, coast in _COASTS.items():
        land = outline(coast, scale)
        y, x = (np.array(land.nonzero()) + 0.5) / scale
        warped_x = x + 1.5 * np.sin(y / 4.3 + x / 9) + 0.6 * np.sin(y / 1.9)
        warped_y = y + 1.5 * np.sin(x / 4.7 - y / 11) + 0.6 * np.sin(x / 2.1)
        numbers = np.array([n for n, seat in enumerate(SEATS) if seat.island == island])
        distances = [np.hypot(warped_x - sx, warped_y - sy) for sx, sy in places[numbers]]
        nearest = numbers[np.argmin(distances, 0)]

        # Land that its seat sees only across a bay goes to whoever reaches it overland.
        seat_x, seat_y = places[nearest].T
        for part in np.linspace(0, 1, 24):
            rows = ((y + (seat_y - y) * part) * scale).astype(int)
            columns = ((x + (seat_x - x) * part) * scale).astype(int)
            nearest[~land[rows, columns]] = SEA
        owner[land] = nearest
        while (unclaimed := land & (owner == SEA)).any():
            owner[unclaimed] = np.max(around(owner), 0)[unclaimed]
    return owner


def border_lengths(owner: np.ndarray) -> Counter[tuple[int, int]]:
    """For each pair of provinces that touch, lower number first, the length of their border."""
    lengths: Counter[tuple[int, int]] = Counter()
    for here, there in (owner[1:], owner[:-1]), (owner[:, 1:], owner[:, :-1]):
        border = (here != there) & (here != SEA) & (there != SEA)
        low, high = np.minimum(here, there)[border], np.maximum(here, there)[border]
        lengths.update(zip(low.tolist(), high.tolist()))
    return lengths


def roomiest_point(mask: np.ndarray) -> tuple[int, int, float]:
    """The centre and radius of the largest circle in a mask."""
    padded = np.pad(mask, 1)
    near = np.any(around(padded), 0)
    inside, outside = np.argwhere(mask), np.argwhere(near & ~padded) - 1
    room = np.sqrt(((inside[:, None] - outside) ** 2).sum(2).min(1))
    y, x = inside[room.argmax()].tolist()
    return x, y, float(room.max()) - 0.5
