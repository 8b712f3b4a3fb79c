"""Turns a candidate, in any format, into the files to build and the model to call.

This runs outside the sandbox, so it only parses, and evaluates nothing of the candidate's.
"""

import ast
import json
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ..operators.scaffold import snake_case
from .jobs import LARGEST_CANDIDATE, Job, Task

_FENCE = re.compile(r"^(?= {0,3}```).*$", re.MULTILINE)
_BUNDLE_STRING = re.compile(r"^\w+_src\s*=", re.MULTILINE)
# In the CANN 8 of the bundles' harnesses, these do not declare `sqrt` and its kin.
_HEADERS_WITHOUT_CMATH = {b"register/op_def_registry.h", b"register/tilingdata_base.h"}
_LONGEST_PATH = 200
_MOST_STATEMENTS = 100
_SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx")


class Malformed(Exception):
    pass


@dataclass
class Project:
    files: dict[str, bytes]
    # With no such sources, the files are an operator's folder.
    kernel_sources: list[str] = field(default_factory=list)
    binding_sources: list[str] = field(default_factory=list)
    include_folders: list[str] = field(default_factory=list)
    module: str = ""  # the extension that the binding makes
    module_folder: str = "build"
    # With no model, the operator's aclnn function is called directly.
    model_file: str = ""
    model_class: str = "ModelNew"
    # Files that were cut out of the candidate's one file. They keep its line numbers.
    excerpts: list[str] = field(default_factory=list)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _blocks(text: str, mark: re.Pattern[str]) -> str:
    """What lies between Markdown's fences and has the mark. Other lines are left empty."""
    parts = _FENCE.split(text)
    return "".join(part if mark.search(part) else "\n" * part.count("\n") for part in parts)


def _string_value(node: ast.expr, known: dict[str, str]) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Name(id=name) if name in known:
            return known[name]
        case ast.FormattedValue(value=inner, conversion=-1, format_spec=None):
            return _string_value(inner, known)
        case ast.JoinedStr(values=parts):
            pass
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            parts = [left, right]
        case ast.Call(func=ast.Attribute(value=inner, attr="strip" | "lstrip" | "rstrip"), args=[]):
            return _string_value(inner, known)
        case _:
            raise Malformed(f"line {node.lineno}: this is not a plain string")
    values = [_string_value(part, known) for part in parts]
    if sum(map(len, values)) > LARGEST_CANDIDATE // 16:
        raise Malformed(f"line {node.lineno}: this string is too long")
    return "".join(values)


def _bundle_strings(text: str, wanted: list[str]) -> list[bytes]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of escapes that only C++ knows
            tree = ast.parse(_blocks(text, _BUNDLE_STRING))
    except SyntaxError as error:
        raise Malformed(f"line {error.lineno}: {error.msg}") from None
    if len(tree.body) > _MOST_STATEMENTS:
        raise Malformed(f"the bundle has over {_MOST_STATEMENTS} statements")
    known: dict[str, str] = {}
    lines: dict[str, int] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                try:
                    known[name], lines[name] = _string_value(value, known), value.lineno
                except Malformed:
                    if name in wanted:
                        raise
    if missing := [name for name in wanted if name not in known]:
        raise Malformed(f"the bundle does not define {', '.join(missing)}")
    return [_encoded("\n" * (lines[name] - 1) + known[name]) for name in wanted]


def _operator_name(prototypes: bytes) -> str:
    """The rest only shapes a skeleton, which the bundle's own files replace."""
    operators = json.loads(prototypes)
    name = operators[0].get("op") if isinstance(operators, list) and operators else None
    if not isinstance(name, str) or not name.isidentifier():
        raise Malformed('project_json_src is not a list of operators, each with its name as "op"')
    return name


def _from_bundle(text: str) -> Project:
    names = ["project_json", "host_tiling", "host_operator", "kernel", "python_bind", "model"]
    prototypes, *contents = _bundle_strings(text, [f"{name}_src" for name in names])
    stem = snake_case(_operator_name(prototypes))
    # Harnesses name the header after the task or the kernel, which may put `_` elsewhere.
    included = re.findall(r'#\s*include\s*"(\w+)_tiling\.h"', contents[1].decode())
    alike = [name for name in included if name.replace("_", "") == stem.replace("_", "")]
    paths = [f"op_host/{[*alike, stem][0]}_tiling.h", f"op_host/{stem}.cpp"]
    paths += [f"op_kernel/{stem}.cpp", "python_bind.cpp", "model.py"]
    files = dict(zip(paths, contents, strict=True))
    headers = re.findall(rb'#\s*include\s*["<](\w+/[\w/.]+)', contents[0] + contents[1])
    if _HEADERS_WITHOUT_CMATH.issuperset(headers) and contents[1].startswith(b"\n"):
        files[paths[1]] = b"#define FOOTHILL_NO_IMPLIED_CMATH" + contents[1]
    return Project(files, [], [paths[3]], [], "custom_ops_lib", model_file=paths[4], excerpts=paths)


def _relative(text: Any) -> str:
    """A compiler would take a leading `-` or `@` for an option."""
    path = PurePosixPath(text)
    if len(text) > _LONGEST_PATH or not text.isprintable():
        raise Malformed(f"{text[:80]!r} is too long for a path, or has a control character")
    if str(path).startswith(("/", "-", "@")) or ".." in path.parts:
        raise Malformed(f"{text!r} is not a path inside the project")
    return str(path)


def _from_json(spec: Any) -> Project:
    files: dict[str, bytes] = {}
    for source in spec["sources"]:
        if (path := _relative(source["path"])) in files:
            raise Malformed(f"two sources have the path {path}")
        files[path] = _encoded(source.get("content", ""))
    build = spec.get("build") or {}
    bindings, kernels, folders = (
        [_relative(path) for path in build.get(key, [])]
        for key in ("binding_sources", "kernel_sources", "include_dirs")
    )
    code = sorted(path for path in files if path.endswith(_SOURCE_SUFFIXES))
    bindings = bindings or [path for path in code if b"PYBIND11_MODULE" in files[path]]
    kernels = kernels or [path for path in code if path not in bindings]
    if not bindings or not kernels:
        raise Malformed("it needs a source with PYBIND11_MODULE, and another with the kernel")
    entry = (spec.get("entry") or {}).get("model", "ModelNew.py::ModelNew")
    model_file, _, model_class = entry.partition("::")
    model_file = _relative(model_file)
    if not model_class:
        raise Malformed(f"entry.model is '{entry}', and not FILE::CLASS")
    if missing := [path for path in (*bindings, *kernels, model_file) if path not in files]:
        raise Malformed(f"no source has the path {missing[0]}")
    declared = re.findall(
        rb"PYBIND11_MODULE\s*\(\s*(\w+)", b"".join(map(files.__getitem__, bindings))
    )
    names = [name.decode() for name in declared if name != b"TORCH_EXTENSION_NAME"]
    module = build.get("module_name") or [*names, "benchmark_ops"][0]
    if not module.isidentifier():
        raise Malformed(f"'{module}' is no name for a module")
    folders = folders or list(dict.fromkeys([".", *(str(Path(path).parent) for path in files)]))
    place = _relative(build.get("build_dir") or str(Path(bindings[0]).with_name("build")))
    return Project(files, kernels, bindings, folders, module, place, model_file, model_class)


def _from_operator(files: dict[str, bytes], task: Task | None) -> Project:
    """NPUKernelBench's task brings the binding and the model, with placeholders for the names."""
    if task is None or task.module is not None:
        return Project(files)
    operator = task.name.partition("_")[0].encode()
    kernel = snake_case(operator.decode()).encode()
    if script := files.get("CMakeLists.txt"):
        files["CMakeLists.txt"] = script.replace(b"CustomOp", operator).replace(
            b"custom_op", kernel
        )
    binding = task.files.get("validation/pybind.cpp", b"")
    binding = binding.replace(b"aclnnCustomOp", b"aclnn" + operator)
    files["validation/pybind.cpp"] = binding.replace(b"custom_pybind_api", kernel)
    model = "validation/module.py"
    files[model] = task.files[model]
    return Project(files, [], ["validation/pybind.cpp"], [], "kernel_gen_ops", model_file=model)


def _from_kernel(text: str, task: Task | None) -> Project:
    """NPUKernelBench's short answer is only a kernel, for the host code of the question."""
    before, _, rest = text.partition("<kernel_impl>")
    code = "\n" * before.count("\n") + _FENCE.sub("", rest.partition("</kernel_impl>")[0])
    question = {
        path.removeprefix("question/"): content
        for path, content in (task.files if task else {}).items()
        if path.startswith("question/op_")
    }
    kernels = [path for path in question if path.startswith("op_kernel/")]
    if len(kernels) != 1:
        raise Malformed("a <kernel_impl> needs a task whose question/ has one kernel file")
    # The benchmark's prompt leaves the last parameter out.
    code = re.sub(r"GM_ADDR workspace(?=\s*\))", r"\g<0>, GM_ADDR tiling", code)
    project = _from_operator(question | {kernels[0]: _encoded(code)}, task)
    project.excerpts = kernels
    return project


def project_of(job: Job) -> Project:
    """Raises `Malformed`."""
    candidate = job.candidate
    if candidate.problem:
        raise Malformed(candidate.problem)
    if candidate.is_folder:
        for part in ("op_host", "op_kernel"):
            if not any(path.startswith(f"{part}/") for path in candidate.files):
                raise Malformed(f"the operator has no file in {part}/")
        return _from_operator(dict(candidate.files), job.task)
    text = b"".join(candidate.files.values()).decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise Malformed("the file is not text in UTF-8")
    text = re.sub(r"\r\n?", "\n", text)
    try:
        if _BUNDLE_STRING.search(text):
            return _from_bundle(text)
        if re.search(r'"sources"\s*:', text):
            return _from_json(json.loads(_blocks(text, re.compile('"sources"'))))
    except json.JSONDecodeError as error:
        raise Malformed(f"line {error.lineno}: {error.msg}") from None
    except KeyError as error:
        raise Malformed(f"an entry has no {error}") from None
    except (TypeError, AttributeError, ValueError, RecursionError, MemoryError) as error:
        raise Malformed(f"it does not have the expected form: {error}") from None
    if "<kernel_impl>" in text:
        return _from_kernel(text, job.task)
    raise Malformed("the file holds no bundle, no JSON with `sources` and no <kernel_impl>")
