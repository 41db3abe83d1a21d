"""Random programs in the kernel's subset, in which no value overflows and no index strays.

They have more locals than a processor has registers, fields beyond the reach of any offset,
and blocks too long for a short branch.
"""

RECORDS = """\
class Wide(Record):
    count = Integer(U8)
    signed = Array(I8, 300)
    pairs = Records(Pair, 300)
    words = Array(U32, 300)
    gap = Array(U8, 70000)
    halves = Array(U16, 300)
    bytes = Array(U8, 300)
"""
# A place, and the lowest value and the mask of what is stored there.
PLACES = [
    ("data.count", 0, 255),
    ("data.signed[{}]", -128, 255),
    ("data.pairs[{}].small", -128, 255),
    ("data.pairs[{}].wide", -32768, 0xFFFF),
    ("data.words[{}]", 0, 0xFFFFF),
    ("data.halves[{}]", 0, 0xFFFF),
    ("data.bytes[{}]", 0, 255),
]
EDGES = [0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 32, 33, 95, 96, 127, 128, 129, 255, 256, 257, 2047]
EDGES += [2048, 2049, 32512, 32640, 32768, 65535, 131071]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


def random_data(rng, wide):
    """Any bytes, but `words` holds numbers under 2**20."""
    data = bytearray(rng.randbytes(wide.size))
    words = wide(data).words
    for index in range(300):
        words[index] = rng.getrandbits(20)
    return data


def random_program(rng):
    functions, source = {}, RECORDS
    for name, count in [*((f"f{n}", rng.randint(0, 5)) for n in range(3)), ("subject", 1)]:
        source += "\n".join(_Writer(rng, functions).function(name, count)) + "\n"
        functions[name] = count
    return source


class _Writer:
    def __init__(self, rng, callees):
        self.rng, self.callees = rng, list(callees.items())
        self.names, self.counters = [], []

    def function(self, name, count):
        self.names = [f"v{index}" for index in range(count)]
        head = f"def {name}(data: Wide{''.join(f', {v}: int' for v in self.names)}) -> int:"
        lines = ["data.count ^= 1", "data.bytes[0] ^= 2"]
        for index in range(count, self.rng.choice([6, 8, 18])):
            lines.append(f"v{index} = {self.bounded(1)}")
            self.names.append(f"v{index}")
        lines += self.block(3, self.rng.randint(3, 6))
        return [head, *self.indent([*lines, f"return {' ^ '.join(self.names)}"])]

    def indent(self, lines):
        return ["    " + line for line in lines]

    def block(self, depth, count=0):
        count = count or self.rng.randint(1, 3)
        return [line for _ in range(count) for line in self.statement(depth)]

    def statement(self, depth):
        rng = self.rng
        if depth and rng.random() < 0.25:
            return self.read_twice(depth)
        match rng.randrange(10 if depth else 5):
            case 0 | 1:
                return [f"{rng.choice(self.names)} = {self.bounded(2)}"]
            case 2:
                return [f"{rng.choice(self.names)} = {rng.choice(self.names)}"]
            case 3 | 4:
                place, lowest, mask = rng.choice(PLACES)
                return [f"{place.format(self.index())} = ({self.value(2)} & {mask}) + {lowest}"]
            case 5 | 6:
                lines = [f"if {self.test(2)}:", *self.indent(self.block(depth - 1))]
                return lines + ["else:", *self.indent(self.block(depth - 1))] * rng.randrange(2)
            case 7:
                exits = [f"return {self.bounded(1)}", *["break", "continue"] * len(self.counters)]
                return [f"if {self.test(1)} and {self.test(1)}:", "    " + rng.choice(exits)]
        counter, bound = f"i{depth}", f"{self.value(1)} & 3"
        head = rng.choice(
            [
                [f"for {counter} in range({bound}):"],
                [f"for {counter} in range({bound}, -2, -2):"],
                [f"for {counter} in {rng.choice(['range', 'unrolled'])}({rng.randrange(3)}):"],
                [f"w{depth} = {bound}", f"while w{depth} > 0:", f"    w{depth} -= 1"],
            ]
        )
        self.counters.append(counter if len(head) == 1 else f"w{depth}")
        body = self.block(depth - 1)
        self.counters.pop()
        return head + self.indent(body)

    def read_twice(self, depth):
        """One place, before and after something that may change it."""
        name, array = self.rng.choice(self.names), f"data.bytes[{self.rng.choice(self.names)} & 1]"
        place = self.rng.choice(["data.count", "data.bytes[0]", array])
        between = [[f"{array} ^= 85"], [f"{name} ^= {self.call()} & 255"], self.block(depth - 1)]
        return [f"{name} = {place}", *self.rng.choice(between), f"data.halves[1] ^= {place}"]

    def call(self):
        if not self.callees:
            return self.value(0)
        name, wanted = self.rng.choice(self.callees)
        return f"{name}(data{''.join(', ' + self.value(0) for _ in range(wanted))})"

    def constant(self):
        return f"({self.rng.choice(EDGES) * self.rng.choice([1, 1, -1])})"

    def index(self):
        """Often one of a few, so that loads and stores meet."""
        low = f"({self.rng.choice([*self.names[:2], *self.counters, '5'])} & 3)"
        return self.rng.choice(["0", "1", "299", low, f"{low} + 290", f"({low} + 2) * 4 - 7"])

    def bounded(self, depth):
        return f"(({self.value(depth)} & 0x3FFFF) - 0x1000)"

    def test(self, depth):
        rng, left = self.rng, self.value(depth - 1)
        match rng.randrange(7 if depth > 0 else 5):
            case 0 | 1:
                pair = rng.sample([left, rng.choice([self.constant(), self.value(depth - 1)])], 2)
                return f"({pair[0]} {rng.choice(COMPARISONS)} {pair[1]})"
            case 2:
                bit = rng.choice([rng.randrange(30), f"({self.value(0)} & 15)"])
                return rng.choice([f"({left} >> {bit} & 1)", f"({left} & 1 << {bit})"])
            case 3:
                return f"({left} & {self.value(0)} {rng.choice(['', '== 0', '!= 0'])})"
            case 4:
                return f"(not {left})"
        return f"({self.test(depth - 1)} {rng.choice(['and', 'or'])} {self.test(depth - 1)})"

    def value(self, depth):
        rng = self.rng
        if depth <= 0:
            load = rng.choice(PLACES)[0].format(self.index())
            return rng.choice(
                [self.constant(), load, rng.choice(self.names + self.counters or [load])]
            )
        left, right = self.value(depth - 1), self.value(rng.randrange(depth))
        count = rng.choice([rng.randrange(10), f"({right} & 7)"])
        if rng.random() < 0.08:
            return self.call()
        return rng.choice(
            [
                *(f"({left} {operator} {right})" for operator in "+-&|^"),
                f"({left} & ~{right})",
                f"({left} * {right} & 0xFFFFF)",
                f"(({left} & 0xFFF) * {rng.choice(EDGES[:20])} + {right})",
                f"({right} + (({left} & 0x7FF) << {count}))",
                f"({left} >> {count})",
                f"({left} >> {rng.randrange(32)} & {(1 << rng.randint(1, 18)) - 1})",
                f"(-{left})",
                f"({left} if {self.test(depth - 1)} else {right})",
                f"(not {self.test(depth - 1)})",
                f"{rng.choice(['min', 'max'])}({self.value(0)}, {self.value(0)})",
            ]
        )
