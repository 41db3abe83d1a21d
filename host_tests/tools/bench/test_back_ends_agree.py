"""One search, four ways of running it: the same move, score, line and node count."""

import pytest
from sample_searches import LONG_SEARCHES, SHORT_SEARCHES, on_native, reports

from tenohira_tools.bench.cortex_m0 import ShippedKernel
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.usi.remote import on_micropython


def test_cpython():
    python = Thinker(kernel=load_backend("python"))
    assert reports(python, SHORT_SEARCHES) == on_native(SHORT_SEARCHES)


def test_the_shipped_cortex_m0_code():
    kernel = ShippedKernel()
    searches = SHORT_SEARCHES + LONG_SEARCHES
    assert reports(Thinker(kernel=kernel), searches) == on_native(searches)
    assert 0 < kernel.stack_bytes < 1024


@pytest.mark.parametrize("backend", ["viper", "native"])
def test_real_micropython_with_the_heap_locked(backend, micropython):
    searches = SHORT_SEARCHES + LONG_SEARCHES
    with on_micropython(backend) as thinker:
        found = reports(thinker, searches, lambda thinker: thinker.finish_timed(True))
    assert found == on_native(searches)
