import json
import re
import shlex
from pathlib import Path

import pytest

from app.cli import main
from learning.scenario.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_in(page):
    lines = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)).splitlines()
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("./run ")]
    return [words for words in commands if words and words[0] not in ("test", "bench")]


def test_the_reference_is_what_the_schema_gives():
    assert (ROOT / "docs" / "reference.md").read_text(encoding="utf-8") == reference(), "run ./run reference"


@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name)
def test_a_pages_commands_work_in_order(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for words in commands_in(page):
        main(words)
        assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_manuals_robot_from_nothing_learns(tmp_path, capsys):
    page = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
    (tmp_path / "seeker.skidpad").write_text(re.search(r"```toml\n(format.*?)```", page, re.DOTALL)[1])
    main(["train", str(tmp_path / "seeker.skidpad"), "-o", str(tmp_path / "a.genome"), "--generations", "30", "--json"])
    assert json.loads(capsys.readouterr().out)["success"] > 0.95
