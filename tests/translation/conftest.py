import pytest

from whowrote.translation.judge import Judge


@pytest.fixture(scope="session")
def judge():
    return Judge()
