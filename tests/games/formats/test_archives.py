import io
import json
import struct
import zipfile

import pytest

from games.formats import FileFault, UnreadableFileError, archives
from games.formats.workbook import write_workbook
from games.formats.zip_files import MAX_MEMBERS
from tests.commands import run

SHEET = "date,opponent,winner\n2024-03-09,Ben,me\n"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_directory_field(data, offset, layout, value):
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def report(path, *args, command="check_games"):
    status, output = run(command, path, *args, "--json")
    return status, json.loads(output)


def test_game_files_come_in_natural_order_and_the_rest_is_passed_over():
    workbook = write_workbook([["opponent", "winner"]])
    games = {"2.csv": SHEET, "10.csv": SHEET, "a/kept.txt": SHEET, "b.xlsx": workbook}
    others = {
        "board.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01",
        "notes.txt": "Our games, so far.\nMore to come.\n",
        "page.html": "<html><body>Hello</body></html>",
        "README": SHEET,
        "rules.docx": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    }
    clutter = {"a/": "", "__MACOSX/._2.csv": "x", ".DS_Store": "x", "~$b.xlsx": "x"}
    data = zipped(dict(reversed((games | others | clutter).items())))
    passed_over = []
    assert [name for name, _ in archives.members(data, passed_over)] == list(games)
    assert passed_over == list(others)
    assert archives.is_archive(data)
    assert not archives.is_archive(workbook)
    assert not archives.is_archive(workbook[:500])


ONE = zipped({"a.csv": SHEET})
SPACES = zipped({"a.csv": " " * 1_000_000})


@pytest.mark.parametrize(
    ("data", "fault", "name"),
    [
        (zipped({"in.zip": ONE}), FileFault.ZIP_IN_A_ZIP, "in.zip"),
        (zipped({"in.csv": ONE}), FileFault.ZIP_IN_A_ZIP, "in.csv"),
        (with_directory_field(ONE, 8, "<H", 1), FileFault.ENCRYPTED_MEMBER, "a.csv"),
        (with_directory_field(SPACES, 24, "<I", 10), FileFault.BROKEN_MEMBER, "a.csv"),
        (with_directory_field(ONE, 24, "<I", 10**9), FileFault.ZIP_TOO_LARGE, None),
        (zipped({"a.csv": SHEET}, zipfile.ZIP_BZIP2), FileFault.BROKEN_MEMBER, "a.csv"),
        (ONE[:-30], FileFault.BROKEN_ZIP, None),
        (zipped({}), FileFault.NO_GAME_FILES, None),
        (zipped({str(n): "" for n in range(MAX_MEMBERS + 1)}), FileFault.TOO_MANY_MEMBERS, None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_cannot_be_trusted_is_refused(data, fault, name):
    assert archives.is_archive(data)
    with pytest.raises(UnreadableFileError) as refusal:
        list(archives.members(data))
    assert refusal.value.problem.code is fault
    assert refusal.value.problem.values.get("text") == name


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"<!DOCTYPE html>\n<html><body>Sign in</body></html>", "web page"),
        ("<!-- saved -->\n<HTML lang=nl>".encode("utf-16"), "web page"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a document"),
        (
            zipped(
                {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": ""},
                zipfile.ZIP_STORED,
            ),
            "such as ODS",
        ),
        (zipped({"in.zip": ONE}), "“in.zip” is a ZIP in a ZIP"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_refused_as_what_it_is(tmp_path, data, words):
    path = tmp_path / "games.csv"
    path.write_bytes(data)
    status, found = report(path)
    assert status == 2
    assert words in found["refused"][0]["reasons"][0]


def test_a_command_names_each_games_member_and_says_a_remark_once(tmp_path, owner):
    path = tmp_path / "all.zip"
    sheets = {
        f"{day}.csv": f"date,player,opponent,winner\n2024-03-{day},Cas,Ben,Ben"
        for day in range(10, 20)
    }
    path.write_bytes(zipped(sheets))
    status, found = report(path, command="import_games")
    assert (status, found["added"]) == (0, 10)
    assert [game["file"] for game in found["games"]] == [f"{path}/{name}" for name in sheets]
    about_me = [remark for remark in found["remarks"] if "Nobody in it" in remark["text"]]
    assert [remark["file"] for remark in about_me] == [str(path)]
    assert "10.csv, 11.csv, 12.csv and 7 more" in about_me[0]["text"]


def test_a_published_month_imports_and_its_loose_files_add_nothing(reference_data, owner, tmp_path):
    month = reference_data / "gravon" / "strados2004-11.zip"
    status, found = report(month, command="import_games")
    assert (status, found["added"], len(found["skipped"])) == (0, 44, 1)
    name, content = next(archives.members(month.read_bytes()))
    loose = tmp_path / name
    for saved in (content, content.decode().replace("\n", "\r\n").encode("utf-16")):
        loose.write_bytes(saved)
        assert report(loose, command="import_games")[1]["already_there"] == 1
