"""What the architecture page says and import-linter cannot."""

import configparser
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_modules_share_a_name():
    names = Counter(path.stem for path in ROOT.glob("voicegame/**/[!_]*.py"))
    assert [name for name, count in names.items() if count > 1] == []


def test_tests_and_scripts_share_only_the_rigs():
    for folder, barred in (("tests", "scripts"), ("scripts", "tests"), ("rigs", "tests|scripts")):
        for path in ROOT.glob(f"{folder}/**/*.py"):
            assert not re.search(rf"^\s*(from|import) ({barred})\b", path.read_text(), re.MULTILINE), path


def test_the_contracts_allow_exactly_what_the_architecture_page_does():
    page = (ROOT / "docs" / "architecture.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", page, re.MULTILINE)
    packages = {path.parent.name for path in ROOT.glob("voicegame/*/__init__.py")}
    stated = {name: set(re.findall(r"`(\w+)`", allowed)) for name, allowed in rows}
    assert set(stated) == packages
    (contracts := configparser.ConfigParser()).read(ROOT / ".importlinter")
    for name in packages - {"cli"}:
        barred = re.findall(r"voicegame\.(\w+)", contracts[f"importlinter:contract:{name}"]["forbidden_modules"])
        assert packages - set(barred) - {name} == stated[name], name
