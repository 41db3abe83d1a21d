"""The generals: who they were, whom each serves, and where he stands."""

from micropython import const

from tenohira.games.kunitori.clans import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

COUNT = const(32)
NONE = const(32)  # In a province that has no general.
A_CLAN = const(4)

LORD = const(0)
LOYAL = const(1)
PROUD = const(2)
FICKLE = const(3)

# Four to a clan, its lord first: the name in both languages, the percent that he adds in battle,
# and his nature. The people are real and the numbers are the game's. One text, since 64 names
# would take three times the heap.
_ROSTER = """Shimazu Yoshihisa,島津義久,15,0
Shimazu Yoshihiro,島津義弘,30,1
Niiro Tadamoto,新納忠元,15,2
Ijuin Tadamune,伊集院忠棟,10,3
Otomo Sorin,大友宗麟,10,0
Tachibana Dosetsu,立花道雪,30,1
Takahashi Joun,高橋紹運,15,1
Takahashi Akitane,高橋鑑種,10,3
Chosokabe Motochika,長宗我部元親,40,0
Kira Chikasada,吉良親貞,30,1
Kosokabe Chikayasu,香宗我部親泰,25,2
Hisatake Chikanao,久武親直,20,3
Mori Motonari,毛利元就,30,0
Kikkawa Motoharu,吉川元春,20,1
Kobayakawa Takakage,小早川隆景,20,1
Murakami Takeyoshi,村上武吉,10,3
Oda Nobunaga,織田信長,40,0
Shibata Katsuie,柴田勝家,35,1
Hashiba Hideyoshi,羽柴秀吉,35,2
Akechi Mitsuhide,明智光秀,30,3
Takeda Shingen,武田信玄,45,0
Yamagata Masakage,山県昌景,40,1
Baba Nobuharu,馬場信春,35,2
Oyamada Nobushige,小山田信茂,25,3
Uesugi Kenshin,上杉謙信,40,0
Kakizaki Kageie,柿崎景家,20,2
Naoe Kagetsuna,直江景綱,10,1
Honjo Shigenaga,本庄繁長,15,3
Hojo Ujiyasu,北条氏康,25,0
Hojo Tsunashige,北条綱成,25,1
Daidoji Masashige,大道寺政繁,10,2
Matsuda Norihide,松田憲秀,10,3"""

SKILL = bytes([int(row.split(",")[2]) for row in _ROSTER.split("\n")] + [0])
_NATURE = bytes([int(row.split(",")[3]) for row in _ROSTER.split("\n")])
_WILLING = (0, 10, 30, 60)  # By nature, in percent.
_DISGUST = const(25)


def names(general: int) -> "list[str]":
    """In English and in Japanese."""
    return _ROSTER.split("\n")[general].split(",")[:2]


class Staff:
    """`master` is each general's clan, and `at` each province's general. The rest are at court."""

    def __init__(self, provinces: int) -> None:
        self.master = bytearray([general // A_CLAN for general in range(COUNT)])
        self.at = bytearray([NONE] * provinces)

    def of(self, clan: int) -> "list[int]":
        return [general for general, master in enumerate(self.master) if master == clan]

    def nature(self, general: int) -> int:
        """Nobody is loyal to a clan that is not his own."""
        return _NATURE[general] if self.master[general] == general // A_CLAN else PROUD

    def willingness(self, general: int, lord_is_shamed: bool) -> int:
        """The percent chance that he changes sides, when he is courted."""
        nature = self.nature(general)
        return _WILLING[nature] + (_DISGUST if lord_is_shamed and nature != LORD else 0)

    def goes(self, province: int, target: int) -> bool:
        """A general goes with his troops, unless one as good is there."""
        return SKILL[self.at[province]] > SKILL[self.at[target]]

    def march(self, province: int, target: int) -> None:
        """A general who is displaced goes to court."""
        if self.goes(province, target):
            self.at[target], self.at[province] = self.at[province], NONE

    def disband(self, clan: int, heir: int) -> None:
        """A fallen clan's lord retires, and the others serve its conqueror."""
        for general in self.of(clan):
            self.master[general] = heir if general % A_CLAN else NOBODY

    def post(self, clan: int, vacancies: "Sequence[int]", inland: "Sequence[int]") -> None:
        """Fill the vacancies, in their order, with the best generals from court or from inland."""
        at = self.at
        idle = [at[province] for province in inland if at[province] != NONE]
        busy = list(at)
        idle += [general for general in self.of(clan) if general not in busy]
        idle.sort(key=lambda general: general - SKILL[general] * COUNT)
        for province, general in zip(vacancies, idle):
            if general in busy:
                at[busy.index(general)] = NONE
            at[province] = general
