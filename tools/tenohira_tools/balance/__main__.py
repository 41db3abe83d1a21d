"""`python -m tenohira_tools.balance GAME` prints the figures in that game's docs page."""

import argparse
import importlib
import sys

from tenohira_tools.errors import ToolError


def main() -> None:
    parser = argparse.ArgumentParser("python -m tenohira_tools.balance")
    parser.add_argument("game", choices=("castles", "kunitori", "swap"))
    parser.add_argument("--games", type=int, default=200, help="games for each pairing")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    measurement = importlib.import_module(f"tenohira_tools.balance.{arguments.game}")
    try:
        for line in measurement.report(arguments.games):
            print(line, flush=True)
    except ToolError as error:
        sys.exit(f"balance: {error}")


if __name__ == "__main__":
    main()
