"""Every board, built by its own board.py on the strict chip models."""

import pytest

from tenohira_tools.simulator import Bench


@pytest.fixture
def build():
    """Give a board's name, and get its bench and its built Board."""
    benches = []

    def build(name):
        benches.append(Bench(name))
        return benches[-1], benches[-1].build_board()

    yield build
    for bench in benches:
        bench.close()
