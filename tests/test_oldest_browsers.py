"""The styles and scripts keep to what the oldest browsers in the manual understand."""

import re

import pytest

from tests.server import ROOT

OLDEST = {"Safari": "16.2", "Chrome": "111", "Firefox": "121"}
PREFIXED_IN_SAFARI = ["user-select", "backdrop-filter", "hyphens", "text-size-adjust"]
# What is easily reached for, and came later than OLDEST. Each has an example that it must catch.
TOO_NEW = {
    ".css": {
        r"@media[^{]*[<>=]": "@media (width >= 52rem) {",
        r"(?m)^\s*&": "  &:hover {",
        r"@(scope|starting-style|property)\b": "@scope (.card) {",
        r"\b(light-dark|round|anchor)\(|\(from [^\d]": "color: rgb(from red r g b);",
        r"\bsubgrid\b|\dr?lh\b": "margin: 1lh;",
        r":(user-(in)?valid|popover-open|dir\()": "input:user-invalid {",
    },
    ".js": {
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\b(Object|Map)\.groupBy|\bArray\.fromAsync": "Object.groupBy(games, byDay)",
        r"\bPromise\.(withResolvers|try)\b|\bAbortSignal\.any": "AbortSignal.any([signal])",
        r"\bURL\.(canParse|parse)\b": "URL.canParse(link)",
        r"\.(union|intersection|difference|isSubsetOf)\(": "ranks.union(others)",
        r"\.(checkVisibility|showPopover|startViewTransition)\(": "menu.showPopover()",
    },
}


def own_files(suffix):
    files = [path for path in ROOT.glob(f"static/**/*{suffix}") if "vendor" not in path.parts]
    assert files
    return {path.relative_to(ROOT).as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_used_that_the_oldest_browsers_lack(suffix):
    found = []
    for pattern, example in TOO_NEW[suffix].items():
        assert re.search(pattern, example)
        for name, text in own_files(suffix).items():
            found += [f"{name}: {match[0]}" for match in re.finditer(pattern, text)]
    assert found == []


def test_what_safari_knows_by_a_prefix_alone_has_that_prefix():
    unprefixed = [
        f"{name}: {declaration}"
        for name, css in own_files(".css").items()
        for block in re.findall(r"{([^{}]*)}", css)
        for declaration in map(str.strip, block.splitlines())
        if declaration.partition(":")[0] in PREFIXED_IN_SAFARI
        and f"-webkit-{declaration}" not in block
    ]
    assert unprefixed == []


def test_the_manual_names_those_browsers():
    manual = (ROOT / "docs/using.md").read_text()
    for browser, version in OLDEST.items():
        assert re.search(rf"^\| {browser}[^|]*\| {version} \|", manual, re.M), browser
