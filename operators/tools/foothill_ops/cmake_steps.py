"""The steps that the npu_op_* functions of operators.cmake run."""

from argparse import Namespace
from pathlib import Path

from .bundle import Bundle, bundle_source, normal
from .common import ToolError, family_of, preferred_chip, update_file
from .package import make_package
from .toolchain import Toolchain, check_kernels, generate_api


def chip_for(options: Namespace) -> str:
    """A project may name a chip beside its families, which counts while it is in one of them."""
    units: list[str] = options.units
    if options.chip and family_of(options.chip) in units:
        return str(options.chip)
    return preferred_chip(units)


def generate(options: Namespace) -> None:
    out = Path(options.out)
    tools = Toolchain(out / "objects", options.flag)
    objects = tools.compile_group([Path(name) for name in options.file], "host")
    generate_api(tools.link_library("libdefinitions.so", objects), out, chip_for(options))


def bundle(options: Namespace) -> None:
    """Each record is KIND|TYPE|CHIP|TEXT."""
    result = Bundle(chip_for(options), [], [])
    for kind, operator, soc, text in (record.split("|", 3) for record in options.file):
        owner = f"{operator}@{family_of(soc.lower())}" if soc else operator
        path = normal(Path(text))
        if kind == "option":
            result.options.append((owner, text))
        elif kind == "folder":
            result.include_folders.append(path)
            result.entries += sorted(path.glob("*.cpp"))
        elif path.is_file():
            result.entries.append(path)
            result.sources.append((owner, str(path)))
        else:
            raise ToolError(f"the kernel file of {operator} does not exist: {path}")
    update_file(Path(options.out), bundle_source(result))


def check(options: Namespace) -> None:
    check_kernels(Path(options.file[0]), "first", chip_for(options))
    Path(options.out).touch()


def package(options: Namespace) -> None:
    """Each record is FOLDER|FILE."""
    files = [(folder, Path(name)) for folder, name in (each.split("|", 1) for each in options.file)]
    make_package(Path(options.out), options.vendor, chip_for(options), files, not options.unpacked)


STEPS = {"generate": generate, "bundle": bundle, "check": check, "package": package}
