"""New projects: msopgen gen, and foothill new --operator."""

import json
import re
import shlex
from argparse import Namespace
from pathlib import Path

from .chips import chip_named, series_of
from .errors import ToolError
from .files import update_file
from .paths import PREFIX, TEMPLATES
from .prototype import Attribute, Prototype, Tensor, identifier, read_prototypes


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[^A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def from_template(name: str, values: dict[str, str]) -> dict[str, str]:
    """The text of each file of a template, by its relative path, with each key replaced."""

    def filled(text: str) -> str:
        return re.sub("|".join(map(re.escape, values)), lambda match: values[match[0]], text)

    root = TEMPLATES / name
    return {
        filled(str(path.relative_to(root))): filled(path.read_text())
        for path in sorted(root.rglob("*"))
        if path.is_file() and path.suffix != ".pyc"  # pip compiles the templates too
    }


def create_files(folder: Path, files: dict[str, str]) -> None:
    """Writes all of the files, or none if one exists."""
    for name in files:
        if (folder / name).exists():
            raise ToolError(f"{folder / name} exists already")
    for name, text in files.items():
        update_file(folder / name, text)


def tensor_text(side: str, tensor: Tensor) -> str:
    return (
        f'    {side}("{tensor.name}")\n'
        f"        .ParamType({tensor.presence})\n"
        f"        .DataType({{{', '.join(f'ge::{name}' for name in tensor.types)}}})\n"
        f"        .Format({{{', '.join(f'ge::FORMAT_{name}' for name in tensor.formats)}}});\n"
    )


def attribute_text(attribute: Attribute) -> str:
    value = "" if attribute.default is None else attribute.default
    text = value if isinstance(value, str) else json.dumps(value)
    if attribute.kind == "String":
        default = json.dumps(text, ensure_ascii=False)
    else:
        default = text.lower().replace("[", "{").replace("]", "}")
    declaration = f'Attr("{attribute.name}").AttrType({attribute.presence})'
    return f"    {declaration}.{attribute.kind}({default});\n"


def operator_files(operator: Prototype, units: list[str]) -> dict[str, str]:
    definition = [tensor_text("Input", each) for each in operator.inputs]
    definition += [tensor_text("Output", each) for each in operator.outputs]
    definition += [attribute_text(each) for each in operator.attributes]
    definition += [f'    AICore().AddConfig("{unit}");\n' for unit in units]
    # A tensor that is changed in place is passed twice.
    names = [each.name for each in operator.inputs]
    names += [each.name + ("_ref" if each.name in names else "") for each in operator.outputs]
    values = {
        "NewOperator": operator.name,
        "new_operator": snake_case(operator.name),
        "    // DEFINITION\n": "".join(definition),
        "GM_ADDR TENSORS, ": "".join(f"GM_ADDR {each}, " for each in names),
    }
    return from_template("skeleton", values)


def generate_project(options: Namespace) -> None:
    socs = [unit.strip().removeprefix("ai_core-") for unit in options.compute_unit.split(",")]
    units = list(dict.fromkeys(series_of(soc).name for soc in socs))
    out = Path(options.output)
    files: dict[str, str] = {}
    for operator in read_prototypes(Path(options.input), options.operator):
        files |= operator_files(operator, units)
    if not files:
        raise ToolError(f"{options.input} describes no operator {options.operator or ''}")
    if options.mode == "0":
        values = {
            "@UNITS@": ";".join(units),
            "@CHIP@": chip_named(socs[0]),
            "@AS_LIBRARY@": str(options.framework == "aclnn"),
            '"@PREFIX@"': json.dumps(str(PREFIX), ensure_ascii=False),
        }
        files |= from_template("project", values)
    elif not (out / "op_host").is_dir():
        raise ToolError(f"{out} is not a project that an operator can be added to")
    create_files(out, files)
    if options.mode == "0":
        (out / "build.sh").chmod(0o755)
        (out / "framework").mkdir(exist_ok=True)
    print(f"Generated {out}. Write the tiling and the kernel, then run its build.sh.")


def new_operator(options: Namespace) -> None:
    folder = Path(options.NAME)
    words = re.split("[-_]+", folder.resolve().name.removesuffix("_custom"))
    name = identifier("".join(word[:1].upper() + word[1:] for word in words) + "Custom")
    values = {"NewOperator": name, "new_operator": snake_case(name)}
    create_files(folder, from_template("operator", values))
    print(f"Created the operator {name} in {folder}. Edit it, then:")
    print(f"  foothill op run {shlex.quote(str(folder))}")
