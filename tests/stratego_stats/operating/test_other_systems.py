"""What Windows and macOS do differently, as far as that can be imitated here."""

import io
from pathlib import PurePosixPath, PureWindowsPath
from unittest import mock

import ifaddr
import pytest
from django.core.management import call_command

from games.management.snapshots import read_only_uri
from stratego_stats.operating.addresses import home_addresses
from tests.commands import run
from tests.server import manage

SHEET = "date,opponent,winner\n2024-03-09,Дарья,Дарья\n"


def test_a_name_that_the_outputs_encoding_lacks_is_no_error(tmp_path):
    (tmp_path / "Дарья.csv").write_text(SHEET + "2024-03-09,Ben,Nobody\n")
    settings = {"PYTHONIOENCODING": "cp1252", "DATABASE_URL": ""}
    with mock.patch("locale.getencoding", return_value="cp1252"):
        done = manage(tmp_path, "check_games", tmp_path / "Дарья.csv", **settings)
    assert (done.stderr, r"\u0414" in done.stdout) == ("", True)
    assert "2 valid" in done.stdout


def test_a_redirected_export_is_utf_8_with_single_line_ends(ada):
    ada.post("/games/new/", {"opponent": "Дарья", "result": "win"})
    as_on_windows = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\r\n")
    call_command("export_games", "--user", "ada", stdout=as_on_windows)
    as_on_windows.flush()
    sheet = as_on_windows.buffer.getvalue().decode()
    assert (sheet[:3], "Дарья" in sheet, "\r\r" in sheet) == ("id,", True, False)


def test_a_pattern_that_the_shell_did_not_expand_finds_its_files(tmp_path):
    for name in ("one.csv", "two.csv", "other.txt"):
        (tmp_path / name).write_text(SHEET)
    assert "2 valid" in run("check_games", tmp_path / "*.csv")[1]
    status, printed = run("check_games", tmp_path / "*.xlsx")
    assert (status, "*.xlsx" in printed) == (2, True)


@pytest.mark.parametrize(
    ("file", "uri"),
    [
        (PurePosixPath("/my games/a?#%.db"), "file:///my%20games/a%3F%23%25.db"),
        (PureWindowsPath(r"C:\Users\Zoë\a.db"), "file:///C:/Users/Zo%C3%AB/a.db"),
        (PureWindowsPath(r"\\nas\backups\a.db"), "file:////nas/backups/a.db"),
    ],
)
def test_sqlite_is_given_a_path_and_never_a_host(file, uri):
    assert read_only_uri(file) == f"{uri}?mode=ro"


@pytest.mark.parametrize("virtual", ["VirtualBox Host-Only Ethernet Adapter", "bridge100"])
def test_a_virtual_machines_network_is_not_taken_for_the_wifi(virtual):
    named = {virtual: "192.168.56.1", "Intel(R) Wi-Fi 6": "192.168.68.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    with mock.patch("ifaddr.get_adapters", return_value=adapters):
        assert home_addresses() == ["192.168.68.20", "192.168.56.1"]
