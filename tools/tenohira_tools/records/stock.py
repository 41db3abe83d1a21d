"""Every game that can be read in a library, and what is wrong with the rest."""

from dataclasses import dataclass, field
from pathlib import Path

from tenohira.games.shogi.records.library import Library
from tenohira.games.shogi.records.record import Record
from tenohira_tools.records.duplicates import KnownGames
from tenohira_tools.records.salvage import salvage


@dataclass
class Stock:
    games: list[tuple[int, Record]] = field(default_factory=list)  # with their ids, oldest first
    missed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def take_stock(library: Library) -> Stock:
    stock = Stock()
    for entry in reversed(library.entries()):
        try:
            record = library.load(entry)
            record.game()
        except ValueError as error:
            stock.missed.append(f"game {entry.id} is left out: {error}")
        else:
            stock.games.append((entry.id, record))
    return stock


def add_salvage(stock: Stock, library: Library) -> None:
    """Add what is sound on the damaged shelves, those set aside too, unless it is there twice."""
    known = KnownGames(record for _, record in stock.games)
    listed = {entry.crc for entry in library.entries()}
    for path in [*map(Path, library.damaged), *sorted(Path(library.folder).glob("*.damaged-*"))]:
        found = salvage(path.read_bytes())
        ids = {game_id for game_id, _ in stock.games}
        for game_id, record in found.games:
            if record not in known or game_id not in ids:
                stock.games.append((game_id, record))
                known.add(record)
        unchecked = f", {found.unchecked} of them with no checksum" if found.unchecked else ""
        stock.warnings.append(f"{path.name} is damaged: {len(found.games)} saved{unchecked}")
        stock.missed += [
            f"game {game_id} is left out: it is damaged in {path.name}"
            for game_id, crc in found.lost.items()
            if crc not in listed
        ]
        former = path.with_name(path.name[:6] + ".txt")
        is_put_back = former.exists() and former not in map(Path, library.damaged)
        if not (found.is_whole or found.lost or is_put_back):
            stock.missed.append(f"{path.name} is too damaged to tell whether it held more games")
