import pytest


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """The tests share the builds of `foothill run`."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def env(prefix_env, cache):
    return prefix_env | {"FOOTHILL_CACHE": str(cache)}
