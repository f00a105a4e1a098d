"""The Markdown pages link only to what exists, and show only commands and flags that exist."""

import functools
import re
import subprocess

import pytest

from makool_cli import ROOT, command

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("models/*.md")])
CODE = re.compile(r"^ *```.*?^ *```$", re.DOTALL | re.MULTILINE)
# The programs of the examples have the same commands as makool.
CALL = re.compile(r"(?:^|^\$ |`)(?:makool|kalah|connect-four) ([a-z][^`#\n]*)", re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page):
    return CODE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link, as its file and its anchor."""
    for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@functools.cache
def help_of(*words):
    done = subprocess.run(command(*words, "--help"), capture_output=True, encoding="utf-8")
    return done.stdout if done.returncode == 0 else None


def unknown_words(page):
    unknown = []
    for call in CALL.findall(page.read_text(encoding="utf-8")):
        words = re.sub(r'"[^"]*"', "", call).split()
        name = words[: 2 if words[0] in ("proof", "tables") else 1]
        if (text := help_of(*name)) is None:
            unknown.append(" ".join(name))
        else:
            flags = [word.partition("=")[0] for word in words if word.startswith("--")]
            unknown += [flag for flag in flags if flag not in re.findall(r"--[\w-]+", text)]
    return unknown


@each_page
def test_no_link_is_broken(page):
    assert broken_links(page) == []


@each_page
def test_every_command_and_flag_exists(page):
    assert unknown_words(page) == []


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    assert set(ROOT.glob("docs/**/*.md")) - {file for file, _ in links(index)} == {index}


def test_faults_in_a_page_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# It's `here`\n[a](#its-here) [b](page.md#gone) [c](gone.md) `makool trian`\n"
        "```sh\n# gone\nmakool proof build --game awale --hidden 3\n```\n"
    )
    assert broken_links(page) == ["page.md#gone", "gone.md#"]
    assert unknown_words(page) == ["trian", "--hidden"]
