"""The provinces: their names, places and borders."""

from array import array


class Atlas:
    """Made from lines of: name, kanji, income, centre x and y, bounding box, neighbours."""

    def __init__(self, text: str) -> None:
        self.names: list[tuple[str, str]] = []
        self.income = bytearray()
        self.neighbours: list[bytes] = []
        self._places = array("H")
        for line in text.strip().split("\n"):
            fields = line.split()
            numbers = [int(field) for field in fields[2:]]
            self.names.append((fields[0], fields[1]))
            self.income.append(numbers[0])
            self._places.extend(array("H", numbers[1:7]))
            self.neighbours.append(bytes(numbers[7:]))
        self.count = len(self.names)

    def id(self, province: int) -> str:
        return self.names[province][0].lower()

    def find(self, id: str) -> int:
        """The province with this id, or -1."""
        for province in range(self.count):
            if self.id(province) == id:
                return province
        return -1

    def centre(self, province: int) -> "tuple[int, int]":
        return self._places[6 * province], self._places[6 * province + 1]

    def box(self, province: int) -> "array[int]":
        return self._places[6 * province + 2 : 6 * province + 6]
