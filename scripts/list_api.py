"""Writes the lists of functions that come from the headers themselves, as Clang reads them.

With --check, it writes nothing, and fails if a list is out of date.
"""

import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CLANG = shutil.which("clang++-19") or shutil.which("clang++-14") or "clang++"
NOTICE = "// Written by scripts/list_api.py; `bash scripts/update_api_support.sh` rewrites it.\n"
# What a build for an older chip defines. The list of addresses may name only what that sees.
OLDER_CHIP = ("-DFOOTHILL_NO_NEWER_ELEMENTS", "-DFOOTHILL_NO_VECTOR_REGISTERS")

# A form of foothill/ascendc/addresses.h, and the template parameters that need it.
ADDRESS_FORMS = {
    "NONE": "$",
    "TYPES": ".",
    "VALUES": "V",
    "TYPE_AND_VALUES": "TV",
    "TWO_TYPES_AND_VALUES": "TTV",
}


@dataclass
class Function:
    name: str
    namespace: str  # empty for a global one
    header: str
    type: str
    template: str  # a T for each type parameter, and a V for each value


def syntax_tree(flags: tuple[str, ...]) -> list[str]:
    headers = ["kernel_operator.h", *sorted(map(str, ROOT.glob("*/include/acl/*.h")))]
    command = [CLANG, "-std=c++17", "-fsyntax-only", "-Xclang", "-ast-dump", "-xc++", "/dev/null"]
    command += flags
    command += [f"-I{folder}" for folder in sorted(ROOT.glob("*/include"))]
    command += [word for header in headers for word in ("-include", header)]
    return subprocess.check_output(command, text=True).splitlines()


def functions(*flags: str) -> Iterator[Function]:
    """Those that are global, or directly in a namespace."""
    header = namespace = template = ""
    parents: list[str] = []
    for line in syntax_tree(flags):
        # Clang names a file only where it differs from the one that it named last.
        if files := re.findall(r"[<, ](/[^:<>]+):\d+:\d+", line):
            header = files[-1]
        node = re.match(r"([| ]*)[|`]-(\w+)", line)
        if node is None or len(node[1]) > 4:
            continue
        kind = node[2]
        parents[len(node[1]) // 2 :] = [kind]
        if len(parents) == 1:
            namespace = line.split()[-1] if kind == "NamespaceDecl" else ""
        if kind.endswith("TemplateTypeParmDecl") or kind == "NonTypeTemplateParmDecl":
            template += "V" if kind.startswith("Non") else "T"
            continue
        declared = re.search(r" (\w+) '([^']*)'", line)
        is_member = parents[1:-1] not in ([], ["FunctionTemplateDecl"])
        is_instance = "FunctionTemplateDecl" in parents and not template
        if kind == "FunctionDecl" and declared and not is_member and not is_instance:
            yield Function(declared[1], namespace, header, declared[2], template)
        template = ""


def address_rows(found: list[Function]) -> str:
    templates = defaultdict(set)
    for function in found:
        if function.namespace == "AscendC" and function.type.endswith("isa::Site)"):
            templates[function.name].add(function.template)
    rows = [
        " ".join(
            f"FOOTHILL_{form}({name})"
            for form, start in ADDRESS_FORMS.items()
            if any(re.match(start, template) for template in templates[name])
        )
        for name in sorted(templates)
    ]
    return "".join(f"{row}\n" for row in rows)


def global_rows(found: list[Function], folder: str) -> str:
    names = {
        function.name
        for function in found
        if not function.namespace
        and folder in function.header
        and "missing" not in Path(function.header).name
        and re.match("(?!foothill|operator)[a-z]", function.name)
    }
    return "".join(f'"{name}",\n' for name in sorted(names))


def c_calls(*macros: str) -> set[str]:
    """The functions of the C API, for a family whose compiler defines these."""
    command = [CLANG, "-std=c++17", "-E", "-P", "-xc++", "/dev/null", *macros]
    command += [f"-I{folder}" for folder in sorted(ROOT.glob("*/include"))]
    text = subprocess.check_output([*command, "-include", "c_api/asc_simd.h"], text=True)
    return set(re.findall(r"\b(asc_\w+)\(", text))


def c_call_rows(found: list[Function]) -> str:
    """Each name, whether the 910B has it, and whether the 950 does."""
    families = [c_calls("-DFOOTHILL_NO_VECTOR_REGISTERS"), c_calls("-D__NPU_ARCH__=3510")]
    intrinsics = {function.name for function in found if not function.namespace}
    return "".join(
        f'{{"{name}", {", ".join(str(name in names).lower() for names in families)}}},\n'
        for name in sorted(set.union(*families) - intrinsics)
    )


def main() -> None:
    found = list(functions())
    lists = {
        "ascendc/include/foothill/ascendc/addresses.def": address_rows(
            list(functions(*OLDER_CHIP))
        ),
        "cli/src/intrinsics.def": global_rows(found, "/foothill/ascendc/"),
        "cli/src/c_calls.def": c_call_rows(found),
        "cli/src/host_calls.def": global_rows(found, "/include/acl/"),
    }
    for name, rows in lists.items():
        path = ROOT / name
        if path.exists() and path.read_text() == NOTICE + rows:
            continue
        if "--check" in sys.argv:
            sys.exit(f"{name} is stale; run: bash scripts/update_api_support.sh")
        path.write_text(NOTICE + rows)


if __name__ == "__main__":
    main()
