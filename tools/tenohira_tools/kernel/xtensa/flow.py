"""Control flow: which values are live where, and the removal of what does nothing."""

from dataclasses import replace

from tenohira_tools.kernel.xtensa.instructions import (
    LABEL,
    OPPOSITE_BRANCH,
    Code,
    Instruction,
    Register,
    jump,
    mark,
)


def label_places(code: Code) -> dict[str, int]:
    return {item.label: place for place, item in enumerate(code) if item.mnemonic == LABEL}


def loop_depths(code: Code) -> list[int]:
    """How many loops lie round each instruction."""
    places = label_places(code)
    ends = {item.label: place for place, item in enumerate(code) if item.is_branch}
    loops = [range(places[label], end + 1) for label, end in ends.items()]
    return [sum(place in loop for loop in loops) for place in range(len(code))]


def live_after(code: Code) -> list[set[Register]]:
    """For each instruction, the registers whose values may still be read after it."""
    at_label: dict[str, set[Register]] = {label: set() for label in label_places(code)}
    while True:
        before = dict(at_label)
        live: set[Register] = set()
        result = []
        for item in reversed(code):
            live = live if item.falls_through else set()
            if item.is_branch:
                live = live | at_label[item.label]
            result.append(live)
            live = live.difference(item.written).union(item.sources)
            if item.mnemonic == LABEL:
                at_label[item.label] = live
        if at_label == before:
            return result[::-1]


def without_unused_results(code: Code) -> Code:
    while True:
        kept = [
            item
            for item, live in zip(code, live_after(code))
            if item.target is None or item.target in live
        ]
        if kept == code:
            return code
        code = kept


def with_direct_jumps(code: Code) -> Code:
    """No jump leads to a jump or to the next instruction, and nothing is out of reach."""
    while (tidied := _without_detours(_without_unreachable(_with_final_targets(code)))) != code:
        code = tidied
    return code


def _with_final_targets(code: Code) -> Code:
    places = label_places(code)

    def landing(label: str) -> Instruction:
        return next(item for item in code[places[label] :] if item.mnemonic != LABEL)

    def redirected(item: Instruction) -> Instruction:
        seen = {item.label}
        while (there := landing(item.label)).mnemonic == "j" and there.label not in seen:
            item = replace(item, label=there.label)
            seen.add(there.label)
        return there if item.mnemonic == "j" and there.mnemonic == "retw" else item

    return [redirected(item) if item.is_branch else item for item in code]


def _without_unreachable(code: Code) -> Code:
    wanted = {item.label for item in code if item.is_branch}
    kept: Code = []
    for item in code:
        if item.label in wanted if item.mnemonic == LABEL else not kept or kept[-1].falls_through:
            kept.append(item)
    return kept


def _without_detours(code: Code) -> Code:
    kept: Code = []
    for item in code:
        if item.mnemonic == LABEL:
            end = len(kept)
            while end and kept[end - 1].mnemonic == LABEL:
                end -= 1
            match kept[max(end - 2, 0) : end]:
                case [*_, last] if last.is_branch and last.label == item.label:
                    del kept[end - 1]
                case [branch, Instruction("j", label=beyond)] if (
                    branch.mnemonic in OPPOSITE_BRANCH and branch.label == item.label
                ):
                    opposite = OPPOSITE_BRANCH[branch.mnemonic]
                    kept[end - 2 : end] = [replace(branch, mnemonic=opposite, label=beyond)]
        kept.append(item)
    return kept


def with_shared_endings(code: Code) -> Code:
    """Where two paths to a return end alike, the first jumps into the second."""
    returns = [place for place, item in enumerate(code) if item.mnemonic == "retw"]
    for number, first in enumerate(returns):
        length, second = max(
            ((_common_length(code, first, other), other) for other in returns[number + 1 :]),
            default=(0, 0),
        )
        if length > 2:  # a shorter ending is hardly larger than the jump
            label = f"ending {len(returns)}"
            start, join = first + 1 - length, second + 1 - length
            return with_shared_endings(
                [*code[:start], jump(label), *code[first + 1 : join], mark(label), *code[join:]]
            )
    return code


def _common_length(code: Code, first: int, second: int) -> int:
    length = 1
    while length <= first and code[first - length] == code[second - length]:
        if not code[first - length].falls_through:
            break
        length += 1
    return length
