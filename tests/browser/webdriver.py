"""Debian's Firefox and WebKit, which Playwright cannot drive, by the WebDriver standard.

WebKit's driver takes its commands over HTTP. Debian has no such driver for Firefox, which takes
the same commands itself, over a socket (Marionette).
"""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress

from tests.deployment.programs import program
from tests.server import free_port, is_listening

PATIENCE = 30  # seconds
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the standard's key for an element's id
_ROUTES = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}
_FIND = """
const [selector, words] = arguments;
const nameOf = (element) => element.getAttribute("aria-label") ?? element.innerText ?? "";
const found = [...document.querySelectorAll(selector)].find(
    (element) => element.getClientRects().length && nameOf(element).trim().startsWith(words));
found?.scrollIntoView({ block: "center", behavior: "instant" });
return document.readyState === "complete" ? found : null;
"""


class CommandError(Exception):
    pass


class Browser:
    """Finds things by the words that they begin with, and waits for them to appear."""

    def __init__(self, command):
        self._command = command

    def open(self, url):
        self._command("Navigate", url=url)

    def run(self, script, *arguments):
        return self._command("ExecuteScript", script=script, args=arguments)

    def await_value(self, script, *arguments):
        deadline = time.monotonic() + PATIENCE
        problem = None
        while time.monotonic() < deadline:
            try:
                if value := self.run(script, *arguments):
                    return value
            except CommandError as error:  # as while one page gives way to the next
                problem = error
            time.sleep(0.1)
        shown = self.run("return document.body.innerText")
        raise AssertionError(f"{arguments or script} did not come ({problem}). Shown:\n{shown}")

    def see(self, words, within="main *"):
        return self.await_value(_FIND, within, words)

    def tap(self, words, within="a, button, label, summary"):
        self._command("ElementClick", id=self.see(words, within)[_ELEMENT])

    def fill(self, label, text):
        field = self.run("return arguments[0].control", self.see(label, "label"))
        self._command("ElementSendKeys", id=field[_ELEMENT], text=text)


@contextmanager
def firefox(folder):
    port = free_port()
    # Without name look-ups or a proxy it reaches the test's server alone, and not its maker's.
    preferences = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    command = [program("firefox-esr"), "--headless", "--marionette", "--profile", folder]
    with (
        _running(command, folder, port),
        socket.create_connection(("127.0.0.1", port), 2 * PATIENCE) as connection,
        connection.makefile("rb") as answers,
    ):

        def receive():
            length = b"".join(iter(lambda: answers.read(1).strip(b":"), b""))
            return json.loads(answers.read(int(length)))

        def send(name, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = receive()
            if error:
                raise CommandError(error["message"])
            return result and result.get("value")

        receive()  # its greeting
        send("NewSession")
        yield Browser(send)


@contextmanager
def webkit(folder):
    port = free_port()
    command = [
        program("xvfb-run"),
        "--auto-servernum",
        program("WebKitWebDriver"),
        f"--port={port}",
    ]

    def post(path, body):
        with closing(http.client.HTTPConnection("127.0.0.1", port, 2 * PATIENCE)) as connection:
            connection.request("POST", path, json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise CommandError(value)
        return value

    with _running(command, folder, port):
        session = post("/session", {"capabilities": {}})["sessionId"]

        def send(name, **parameters):
            return post(f"/session/{session}/{_ROUTES[name].format(**parameters)}", parameters)

        yield Browser(send)


@contextmanager
def _running(command, home, port):
    env = os.environ | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=env, start_new_session=True) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not is_listening(port):
                assert process.poll() is None, f"{command[0]} has ended"
                assert time.monotonic() < deadline, f"{command[0]} does not listen"
                time.sleep(0.1)
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
