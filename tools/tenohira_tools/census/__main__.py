"""Write the build's list of pages anew: python -m tenohira_tools.census"""

import typer

from tenohira_tools.build.pages import PAGED_LIST
from tenohira_tools.census.calls import Calls
from tenohira_tools.census.choice import choose_pages
from tenohira_tools.census.tour import random_tour, scripted_tour

_SMALL_BOARDS = ("pico-restouch", "cyd-ili9341")


def census(events: int = 120) -> None:
    """Tour the firmware in the simulator, and list the functions that can stay in flash."""
    calls = Calls()
    for board in _SMALL_BOARDS:
        print(f"Touring {board}", flush=True)
        scripted_tour(calls, board)
    print("Wandering through every game", flush=True)
    random_tour(calls, _SMALL_BOARDS[0], events)
    pages = choose_pages(calls)
    PAGED_LIST.write_text("".join(f"{name}\n" for name in sorted(pages)), "utf-8", newline="\n")
    print(f"{len(pages)} functions, of about {sum(pages.values()):,} bytes, are in {PAGED_LIST}")


if __name__ == "__main__":
    typer.run(census)
