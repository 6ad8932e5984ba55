"""The site as an operator starts it: in its own process, on its own data folder."""

import functools
import hashlib
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

ROOT = Path(__file__).parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
SETTINGS = re.compile(r"STRATEGO_|EMAIL_|SITE_URL|DATABASE_URL|ALLOWED_HOSTS")


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@functools.cache
def database_for(folder, cluster_url):
    """An empty PostgreSQL database, the same one for as long as the folder is."""
    name = "site_" + hashlib.sha256(bytes(Path(folder))).hexdigest()[:16]
    with psycopg.connect(cluster_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{cluster_url.rpartition('/')[0]}/{name}"


def environment(folder, **settings):
    """On the kind of database that the tests run on, unless DATABASE_URL is given."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not (SETTINGS.match(name) or name.startswith("DJANGO_"))
    }
    if "DATABASE_URL" not in settings and (cluster_url := os.environ.get("TEST_DATABASE_URL")):
        settings["DATABASE_URL"] = database_for(folder, cluster_url)
    return inherited | {"STRATEGO_DATA_DIR": str(folder)} | settings


def manage(folder, *args, **settings):
    command = [*MANAGE, *map(str, args)]
    env = environment(folder, **settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=900)


def succeed(folder, *args, **settings):
    """What the command printed."""
    result = manage(folder, *args, **settings)
    assert result.returncode == 0, result.stderr
    return result.stdout


def run_python(folder, code, **settings):
    return succeed(folder, "shell", "--no-imports", "--command", code, **settings)


def query(folder, sql, **settings):
    """Straight from the site's database, around the site."""
    if url := environment(folder, **settings).get("DATABASE_URL"):
        connection = psycopg.connect(url, autocommit=True)
    else:
        connection = sqlite3.connect(Path(folder, "stratego.sqlite3"), 30, isolation_level=None)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


class Server:
    def __init__(self, folder, port=None, host="127.0.0.1", command=MANAGE, **settings):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = Path(folder) / "output.txt"
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                [*command, "serve", "--host", host, "--port", str(self.port)],
                env=environment(folder, **settings),
                cwd=folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def __enter__(self):
        try:
            return self.wait()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *exception):
        self.stop()

    def wait(self, path="/healthz"):
        for _ in range(1200):
            assert self.process.poll() is None, self.output.read_text()
            try:
                urllib.request.urlopen(self.url + path, timeout=30).close()
            except OSError:
                time.sleep(0.1)
            else:
                return self
        raise TimeoutError(self.url)

    def stop(self):
        self.process.terminate()
        self.process.wait(30)


@contextmanager
def serving(folder, port=None, **settings):
    with Server(folder, port, **settings) as server:
        yield server.url
