import pytest

from tenohira_tools.balance.kunitori_trials import load_atlas


@pytest.fixture(scope="session")
def atlas():
    return load_atlas()
