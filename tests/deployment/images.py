"""Building and running the image with buildah, which needs no container engine and no registry."""

import json
import os
import platform
import re
import shutil
import signal
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.deployment.programs import program, run
from tests.server import ROOT

_CERTIFICATES = "/etc/ssl/certs/of-the-host.pem"


def debian_with_python(folder):
    """An archive of this machine's release, from its own mirror. It is kept for the next run."""
    archive = folder / "debian.tar"
    if not archive.exists():
        release = platform.freedesktop_os_release()["VERSION_CODENAME"]
        query = ["--format", "$(REPO_URI)", "Label: Debian", f"Release: {release}"]
        mirrors = run(program("apt-get"), "indextargets", *query).split()
        assert mirrors, "apt knows no Debian mirror. Run apt-get update."
        draft = folder / "draft.tar"
        run(
            program("mmdebstrap"),
            "--variant=essential",
            "--include=libstdc++6,passwd,python3-venv",  # as every Debian image has the first two
            *(f"--dpkgopt=path-exclude=/usr/share/{name}/*" for name in ("doc", "locale", "man")),
            "--dpkgopt=force-unsafe-io",
            '--aptopt=Acquire::Retries "3"',
            *(release, draft, mirrors[0]),
        )
        draft.replace(archive)
    return archive


@contextmanager
def in_memory(folder):
    """If the system allows it. Buildah copies every file at each step, which is slow on a disk."""
    folder.mkdir()
    is_mounted = subprocess.run(["mount", "-t", "tmpfs", "images", folder]).returncode == 0
    try:
        yield folder
    finally:
        if is_mounted:
            run("umount", "--lazy", folder)
        shutil.rmtree(folder, ignore_errors=True)


class Buildah:
    """It keeps its images in a folder of its own."""

    def __init__(self, folder):
        storage = ["--root", folder / "storage", "--runroot", folder / "run"]
        self.command = [program("buildah"), *storage, "--storage-driver", "vfs"]

    def __call__(self, *arguments):
        return run(*self.command, *arguments).strip()

    def base_from(self, archive):
        """In it, pip reaches the packages as it does on this machine."""
        container = self("from", "scratch")
        run("tar", "--extract", "--file", archive, "--directory", self("mount", container))
        self("copy", container, ssl.get_default_verify_paths().cafile, _CERTIFICATES)
        variables = ["PATH=/usr/sbin:/usr/bin:/sbin:/bin", f"PIP_CERT={_CERTIFICATES}"]
        if index := os.environ.get("PIP_INDEX_URL"):
            variables.append(f"PIP_INDEX_URL={index}")
        self("config", *(f"--env={variable}" for variable in variables), container)
        self("commit", "--rm", container, "localhost/base")
        return "localhost/base"

    def build(self, base):
        # The other format has no place for a health check.
        options = ["--isolation=chroot", "--format=docker", "--pull-never"]
        self("build", *options, f"--build-arg=BASE={base}", "--tag=localhost/site", ROOT)
        return "localhost/site"

    def config_of(self, image):
        return json.loads(self("inspect", "--type=image", image))["Docker"]["config"]


class Container:
    """A new container of an image, started as an engine would: by what the image itself says."""

    def __init__(self, buildah, image, volume, **settings):
        self.config = buildah.config_of(image)
        name = buildah("from", "--pull-never", image)
        self.files = Path(buildah("mount", name))
        self.output = volume.with_name(f"{name}.txt")
        (target,) = self.config["Volumes"]
        if not volume.exists():  # an engine fills a new volume from the image, owner and all
            run("cp", "--archive", f"{self.files}{target}", volume)
        buildah("config", f"--volume={target}-", name)  # or its own volume would hide ours
        variables = [f"--env={name}={value}" for name, value in settings.items()]
        options = ["--isolation=chroot", f"--volume={volume}:{target}", *variables]
        self._inside = [*buildah.command, "run", *options, name, "--"]

    def run(self, *command):
        return subprocess.run([*self._inside, *command], capture_output=True, text=True)

    def check_health(self):
        kind, *command = self.config["Healthcheck"]["Test"]
        assert kind == "CMD"
        return self.run(*command)

    def printed(self, pattern):
        found = re.search(pattern, self.output.read_text())
        assert found, self.output.read_text()
        return found[0]

    @contextmanager
    def started(self):
        """Waits until it is healthy, and afterwards expects a clean stop in an engine's time."""
        command = [*self._inside, *self.config["Entrypoint"], *self.config["Cmd"]]
        with self.output.open("w") as output:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + 300
            while "is at http" not in self.output.read_text() or self.check_health().returncode:
                is_starting = process.poll() is None and time.monotonic() < deadline
                assert is_starting, self.output.read_text() + self.check_health().stderr
                time.sleep(1)
            yield self
            os.kill(_main_process(process.pid), signal.SIGTERM)
            assert process.wait(10) == 0, self.output.read_text()
            assert "Traceback" not in self.output.read_text()
        finally:
            if process.poll() is None:
                process.terminate()
                process.wait(60)


def _main_process(pid):
    """What buildah started, beneath its own helpers. Asked to stop it, buildah would kill it."""
    while _program_of(pid).startswith("buildah"):
        (child,) = run(program("pgrep"), "--parent", pid).split()
        pid = int(child)
    return pid


def _program_of(pid):
    return Path(Path(f"/proc/{pid}/cmdline").read_text().partition("\0")[0]).name
