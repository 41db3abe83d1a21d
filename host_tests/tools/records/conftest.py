import pytest
from sample_records import annotated_game

from tenohira_tools.cli import main
from tenohira_tools.records.formats import write_bytes


@pytest.fixture
def run(capsys):
    def run(*arguments, fails=False):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        if fails:
            assert len(err.splitlines()) == 1
            assert "unexpected" not in err
        return out, err

    return run


@pytest.fixture
def kif(tmp_path):
    path = tmp_path / "GAME.TXT"
    path.write_bytes(write_bytes(annotated_game(), "kif", []))
    return path


@pytest.fixture
def real_records(shared_data):
    """All but the four copies of a problem with nine pawns on a file, which no board takes."""
    paths = sorted(shared_data.glob("**/*records/*.[kcj][isk][f2a]*"))
    assert len(paths) == 113
    return [path for path in paths if "9fu" not in path.name]
