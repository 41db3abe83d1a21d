"""Reuses a result that is still at hand, where the code would work it out again."""

from dataclasses import replace

from tenohira_tools.kernel.xtensa.flow import label_places
from tenohira_tools.kernel.xtensa.instructions import LABEL, Code, Instruction, Register, move

# For a value, the instruction (less its target) that would give it again at this point.
Recipes = dict[Register, Instruction]


def with_results_reused(code: Code) -> Code:
    """One pass forwards. What it replaces with a move is left for flow.py to remove."""
    places = label_places(code)
    loop_tops = {
        item.label for at, item in enumerate(code) if item.is_branch and places[item.label] < at
    }
    arriving: dict[str, list[Recipes]] = {label: [] for label in places}
    recipes: Recipes = {}
    result: Code = []
    for item in code:
        if item.mnemonic == LABEL:
            paths = arriving[item.label] + [recipes] * (not result or result[-1].falls_through)
            recipes = {} if item.label in loop_tops else _common(paths)
        item = _simplified(item, recipes)
        recipes = _after(item, recipes)
        if item.is_branch:
            arriving[item.label].append(recipes)
        result.append(item)
    return result


def _common(paths: list[Recipes]) -> Recipes:
    return {
        value: recipe
        for value, recipe in paths[0].items()
        if all(path.get(value) == recipe for path in paths)
    }


def _simplified(item: Instruction, recipes: Recipes) -> Instruction:
    def original(value: Register) -> Register:
        recipe = recipes.get(value)
        return recipe.sources[0] if recipe and recipe.mnemonic == "mov" else value

    item = replace(item, sources=tuple(map(original, item.sources)))
    if item.target is not None and item.mnemonic != "mov":
        wanted = replace(item, target=None)
        for value, recipe in recipes.items():
            if recipe == wanted:
                return move(item.target, value)
    return item


def _after(item: Instruction, recipes: Recipes) -> Recipes:
    def survives(value: Register, recipe: Instruction) -> bool:
        if item.is_call:  # which may store anywhere, and leaves only six registers
            return recipe.mnemonic == "mov"
        if item.target is None:
            return not item.field or item.field != recipe.field
        return item.target != value and item.target not in recipe.sources

    kept = {value: recipe for value, recipe in recipes.items() if survives(value, recipe)}
    named = all(isinstance(register, str) for register in (item.target, *item.sources))
    if item.target is not None and named and item.target not in item.sources:
        kept[item.target] = replace(item, target=None)
    return kept
