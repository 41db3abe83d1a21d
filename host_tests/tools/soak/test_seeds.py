"""The heap walk's command, over several seeds."""

import pytest

from tenohira_tools.soak import heap
from tenohira_tools.soak.inspection import SoakError


def test_every_seed_walks_on_one_build_and_a_failure_is_named(monkeypatch, capsys):
    builds, walked = [], []

    def walk(plan, *_):
        walked.append(plan.seed)
        if plan.seed == 8:
            raise SoakError("MemoryError")
        return [heap.Round(100, 0, "-")] * plan.rounds

    monkeypatch.setattr(heap, "_build", lambda plan: builds.append(plan) or ())
    monkeypatch.setattr(heap, "_walk", walk)
    with pytest.raises(SystemExit, match=r"1 of 3 walks failed: seeds \[8\]"):
        heap.main(seed=7, seeds=3)
    assert (len(builds), walked) == (1, [7, 8, 9])
    assert "MemoryError" in capsys.readouterr().err
