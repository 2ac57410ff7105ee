"""A throwaway PostgreSQL cluster on loopback, and the fixtures that hand out its databases."""

import itertools
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

ROLE = "croupier"


def find_binaries():
    """The folder of PostgreSQL's server programs, or None. Debian keeps them off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(installed, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Cluster:
    """Running inside a `with` block, and gone without trace after it."""

    def __init__(self, binaries):
        self.binaries = binaries
        self.port = free_port()
        self.password = secrets.token_hex(16)
        self.running = False
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        # Not under pytest's tmp_path, which the postgres user may not enter.
        self._folder = Path(tempfile.mkdtemp(prefix="croupier-postgres-"))
        try:
            self._initialise()
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_):
        self.stop(mode="immediate")
        shutil.rmtree(self._folder)

    def new_database(self, *options):
        """The SQLAlchemy URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        self._connect("createdb", *options, name)
        return f"postgresql+psycopg://{ROLE}:{self.password}@127.0.0.1:{self.port}/{name}"

    def restore(self, dump, url):
        """Replace all that a database holds with a dump."""
        name = url.rpartition("/")[2]
        readable = Path(shutil.copyfile(dump, self._folder / dump.name))
        readable.chmod(0o644)
        self._connect("pg_restore", "--clean", "--if-exists", f"--dbname={name}", readable)

    def start(self):
        """Start, or start again with the same port and data."""
        if not self.running:
            options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories=''"
            # No test cuts the power, and after a crash every test's database would be synced first.
            options += " -c fsync=off"
            self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)
            self.running = True

    def stop(self, mode="fast"):
        """Close every connection and stop. The mode "immediate" is a crash."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "-D", "data", "-m", mode)
            self.running = False

    def _initialise(self):
        (self._folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(self._folder, self._user)
            shutil.chown(self._folder / "password", self._user)
        access = ["-U", ROLE, "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", "-D", "data", "--no-sync", "--no-locale", "-E", "UTF8", *access)

    def _connect(self, client, *arguments):
        self._run(client, "-h", "127.0.0.1", "-p", str(self.port), "-U", ROLE, *arguments)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.binaries / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env={"PATH": os.defpath, "PGPASSWORD": self.password},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            log = self._folder / "log"
            said = done.stderr + (log.read_text() if log.exists() else "")
            raise RuntimeError(f"{program} failed:\n{said}")


@pytest.fixture(scope="session")
def postgres():
    """The cluster that the whole test run shares."""
    binaries = find_binaries()
    if binaries is None:
        reason = "PostgreSQL is not installed (on Debian: apt-get install postgresql)"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with Cluster(binaries) as cluster:
        yield cluster


@pytest.fixture
def postgres_url(postgres):
    """An empty database. The cluster runs again afterwards, even if the test stopped it."""
    yield postgres.new_database()
    postgres.start()
