import gc
import os
from contextlib import closing

import pytest
from hypothesis import settings
from xdist import is_xdist_worker

from bot.store.database import Database
from tests import catalogues
from tests.postgres import postgres, postgres_url  # noqa: F401
from tests.wire.forking import ForkServer

MOST_WORKERS = 8  # Each collects every test, and starts a PostgreSQL of its own.

pytest.register_assert_rewrite("tests.wire.moves", "tests.wire.tables")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def names_files(config):
    """Whether the command line asks for particular files or tests, and not for folders."""
    named = [config.invocation_params.dir / one.split("::")[0] for one in config.option.file_or_dir]
    return bool(named) and all(path.is_file() for path in named)


def pytest_xdist_auto_num_workers(config):
    """No workers for named files or `-s`. Else one more than the cores, as many tests wait."""
    if names_files(config) or config.option.capture == "no":
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores + 1, MOST_WORKERS)


def pytest_sessionstart(session):
    """A translation may have changed since the package was installed."""
    if not is_xdist_worker(session):
        catalogues.compile_all()


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the markers
def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests, unless `-m` or the name of a file asks for them."""
    for item in filter(only_repeats_on_postgresql, items):
        item.add_marker("slow")
    if not config.option.markexpr and not names_files(config):
        config.option.markexpr = "not slow"


def only_repeats_on_postgresql(item):
    """Most tests of commands are about rules and screens, which are the same on any database."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return (
        parameters.get("database_url") == "postgresql"
        and "club" in item.fixturenames
        and not item.get_closest_marker("both_databases")
    )


def pytest_collection_finish():
    """Keep the garbage collector from walking every module and test again and again."""
    gc.freeze()
    gc.set_threshold(7000)


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """Every test that stores anything runs on both databases."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'croupier.db'}"


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


@pytest.fixture(scope="session")
def fork_servers(tmp_path_factory):
    """Two, to be used in turn, so that a bot has a new hash seed after a restart."""
    folder = tmp_path_factory.mktemp("fork-servers")
    with closing(ForkServer(folder)) as one, closing(ForkServer(folder)) as other:
        yield one, other
