"""The real programs that stand around the site."""

import shutil
import ssl
import subprocess
import time
from contextlib import contextmanager

from tests.server import ROOT, is_listening
from tests.support import missing


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or missing(f"no {name}")


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_certificate(folder):
    """The files of a certificate for localhost and of its key, made once for each folder."""
    certificate = folder / "fullchain.pem"
    key = folder / "privkey.pem"
    if not certificate.exists():
        request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
        name = ["-addext", "subjectAltName=DNS:localhost"]
        files = ["-keyout", key, "-out", certificate]
        subprocess.run([program("openssl"), *request, *name, *files], check=True)
    return certificate, key


@contextmanager
def nginx(folder, site_port, http_port, https_port):
    """The example with only its name, ports and paths replaced."""
    certificate, _ = make_certificate(folder)
    example = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in {
        "/etc/letsencrypt/live/stratego.example.org": folder,
        "/var/log/nginx": folder,
        "listen 80": f"listen 127.0.0.1:{http_port}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "https://stratego.example.org": f"https://localhost:{https_port}",
        "stratego.example.org": "localhost",
        ":8000": f":{site_port}",
    }.items():
        assert old in example
        example = example.replace(old, str(new))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{{scratch}{example}}}"
    )
    with subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            while proxy.poll() is None and not is_listening(https_port):
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=certificate)
        finally:
            proxy.terminate()
