"""Paths, names and errors that the tools share."""

import codecs
import re
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[1]
PREFIX = TOOLS.parents[1]
TEMPLATES = TOOLS / "templates"

# For each family of chips: one chip, and the folder of the sources that are for it alone.
FAMILIES = {
    "ascend910b": ("Ascend910B1", "arch22"),
    "ascend910_93": ("Ascend910_9391", "arch22"),
    "ascend310p": ("Ascend310P3", "arch20"),
    "ascend310b": ("Ascend310B4", "arch30"),
    "ascend910": ("Ascend910A", "arch10"),
    "ascend950": ("Ascend950PR_9599", "arch35"),
}


class ToolError(Exception):
    """A failure that is explained to the user."""


def family_of(soc: str) -> str:
    """The family of a chip, or of a family. Ascend910B, so spelled, is a first-generation chip."""
    if soc == "Ascend910B":
        return "ascend910"
    for family in FAMILIES:
        if soc.lower().startswith(family):
            return family
    raise ToolError(f"unknown chip '{soc}'; 'foothill socs' lists the valid ones")


def chip_of(soc: str) -> str:
    return FAMILIES[soc][0] if soc in FAMILIES else soc


def preferred_chip(families: list[str]) -> str:
    """The chip that a package for these families runs on, unless FOOTHILL_SOC says otherwise."""
    named = {name.lower() for name in families}
    for family, (chip, _) in FAMILIES.items():
        if family in named or not named:
            return chip
    for name in families:
        if name.lower().startswith(tuple(FAMILIES)):
            return name
    raise ToolError(f"Foothill emulates none of these chips: {' '.join(families)}")


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[^A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def read_source(path: Path) -> str:
    """Sources come in many encodings, and only their ASCII matters here."""
    return path.read_text(encoding="latin-1").removeprefix(codecs.BOM_UTF8.decode("latin-1"))


def update_file(path: Path, text: str) -> None:
    """Leaves a file that already holds the text alone, so that nothing is rebuilt for it."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def fill(text: str, values: dict[str, str]) -> str:
    """Replaces each key with its value, in one pass."""
    return re.sub("|".join(map(re.escape, values)), lambda match: values[match[0]], text)


def from_template(name: str, values: dict[str, str]) -> dict[str, str]:
    """The text of each file of a template, by its relative path."""
    root = TEMPLATES / name
    return {
        fill(str(path.relative_to(root)), values): fill(path.read_text(), values)
        for path in sorted(root.rglob("*"))
        if path.is_file()
    }


def create_files(folder: Path, files: dict[str, str]) -> None:
    """Writes all of the files, or none if one exists."""
    for name in files:
        if (folder / name).exists():
            raise ToolError(f"{folder / name} exists already")
    for name, text in files.items():
        update_file(folder / name, text)
