"""A PostgreSQL cluster to throw away, on loopback.

python -m tests.postgres COMMAND…    runs the command with TEST_DATABASE_URL naming one
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.server import free_port


def program(name):
    """Debian keeps the server's programs off the PATH."""
    debian = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    found = max(debian, key=lambda path: float(path.parts[-3]), default=shutil.which(name))
    return str(found or sys.exit(f"PostgreSQL's {name} is not installed."))


class Cluster:
    def __init__(self, folder, is_durable):
        self.folder = folder
        port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        self._options = f"-p {port} -h 127.0.0.1 -k {folder}" + ("" if is_durable else " -F")
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")

    def start(self):
        self._run("pg_ctl", "start", "--log", f"{self.folder}/log", "--options", self._options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--mode", mode)

    def offer_tls(self, certificate, key):
        if self.user:
            shutil.chown(key, self.user)
        self._options += f" -l -c ssl_cert_file={certificate} -c ssl_key_file={key}"
        self.stop()
        self.start()

    def _run(self, name, *args):
        command = [program(name), "--pgdata", f"{self.folder}/data", *args]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)


@contextmanager
def cluster(is_durable=False):
    with tempfile.TemporaryDirectory() as folder:
        running = Cluster(folder, is_durable)
        running.start()
        try:
            yield running
        finally:
            if Path(folder, "data/postmaster.pid").exists():
                running.stop("immediate")


if __name__ == "__main__":
    with cluster() as postgres:
        sys.exit(
            subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": postgres.url})
        )
