import pytest

from tests.games.galaxy.space import Space, galaxy_settings


@pytest.fixture
def new_space(new_chat):
    def make(seed=1, others=None, **sections):
        return Space(new_chat(seed, galaxy=galaxy_settings(**sections), **others or {}))

    return make


@pytest.fixture
def space(new_space):
    return new_space()
