"""New projects: msopgen gen, and foothill new --operator."""

import json
import re
import shlex
from argparse import Namespace
from pathlib import Path
from typing import Any

from .common import (
    PREFIX,
    ToolError,
    chip_of,
    create_files,
    family_of,
    from_template,
    snake_case,
)

Json = dict[str, Any]

TYPE_ALIASES = {
    "half": "float16",
    "fp16": "float16",
    "fp32": "float",
    "float32": "float",
    "fp64": "double",
    "float64": "double",
    "bfloat16": "bf16",
}
ATTRIBUTE_TYPES = {
    "int": "Int",
    "float": "Float",
    "bool": "Bool",
    "string": "String",
    "str": "String",
    "listint": "ListInt",
    "listfloat": "ListFloat",
    "listbool": "ListBool",
    "listlistint": "ListListInt",
}


def identifier(name: object) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ToolError(f"{name!r} is not a name that C++ accepts")
    return name


def listed(value: str | list[str]) -> list[str]:
    words = value.split(",") if isinstance(value, str) else value
    return [identifier(word.strip()) for word in words]


def param_type(entry: Json, *choices: str) -> str:
    given: str = entry.get("param_type", "required").strip()
    if given.lower() not in choices:
        valid = ", ".join(choices)
        raise ToolError(f"{entry['name']} has the param_type '{given}', which is none of {valid}")
    return given.upper()


def parameter_text(side: str, entry: Json) -> str:
    names = [name.lower().removeprefix("dt_") for name in listed(entry["type"])]
    types = [f"ge::DT_{TYPE_ALIASES.get(name, name).upper()}" for name in names]
    formats = [f"ge::FORMAT_{name.upper()}" for name in listed(entry.get("format", "ND"))]
    if len(formats) == 1:
        formats *= len(types)
    return (
        f'    {side}("{identifier(entry["name"])}")\n'
        f"        .ParamType({param_type(entry, 'required', 'optional', 'dynamic')})\n"
        f"        .DataType({{{', '.join(types)}}})\n"
        f"        .Format({{{', '.join(formats)}}});\n"
    )


def attribute_text(entry: Json) -> str:
    kind = ATTRIBUTE_TYPES.get(entry["type"].lower().replace("_", ""))
    if kind is None:
        raise ToolError(f"the attribute {entry['name']} has the unknown type '{entry['type']}'")
    value = entry.get("default_value", "")
    if kind == "String":
        default = json.dumps(value, ensure_ascii=False)
    else:
        text = value if isinstance(value, str) else json.dumps(value)
        default = text.lower().replace("[", "{").replace("]", "}")
    option = param_type(entry, "required", "optional")
    return f'    Attr("{identifier(entry["name"])}").AttrType({option}).{kind}({default});\n'


def operator_files(entry: Json, families: list[str]) -> dict[str, str]:
    name = identifier(entry["op"])
    inputs, outputs = entry.get("input_desc", []), entry["output_desc"]
    definition = [parameter_text("Input", each) for each in inputs]
    definition += [parameter_text("Output", each) for each in outputs]
    definition += [attribute_text(each) for each in entry.get("attr", [])]
    definition += [f'    AICore().AddConfig("{family}");\n' for family in families]
    # A tensor that is changed in place is passed twice.
    names = [each["name"] for each in inputs]
    names += [each["name"] + ("_ref" if each["name"] in names else "") for each in outputs]
    values = {
        "NewOperator": name,
        "new_operator": snake_case(name),
        "    // DEFINITION\n": "".join(definition),
        "GM_ADDR TENSORS": ", ".join(f"GM_ADDR {each}" for each in names),
    }
    return from_template("skeleton", values)


def generate_project(options: Namespace) -> None:
    socs = [unit.strip().removeprefix("ai_core-") for unit in options.compute_unit.split(",")]
    families = list(dict.fromkeys(map(family_of, socs)))
    out = Path(options.output)
    files: dict[str, str] = {}
    try:
        entries = json.loads(Path(options.input).read_bytes())
        for entry in entries if isinstance(entries, list) else [entries]:
            if options.operator in (None, entry["op"]):
                files |= operator_files(entry, families)
    except KeyError as error:
        raise ToolError(f"{options.input}: an entry has no {error}") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise ToolError(f"{options.input} does not describe operators: {error}") from error
    if not files:
        raise ToolError(f"{options.input} describes no operator {options.operator or ''}")
    if options.mode == "0":
        values = {
            "@UNITS@": ";".join(families),
            "@CHIP@": chip_of(socs[0]),
            "@AS_LIBRARY@": str(options.framework == "aclnn"),
            "@PREFIX@": str(PREFIX),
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
