"""Answers for the grader's tests, made by editing its own example."""

import json
from importlib.resources import files

EXAMPLE = files("foothill.grading") / "example"
BUNDLE = (EXAMPLE / "scale.txt").read_text()
TASK = (EXAMPLE / "scale.py").read_text()
CALL = "return custom_ops_lib.scale(x)"


def bundle(*edits):
    """The edits come in pairs: an old text, and the new one."""
    text = BUNDLE
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def model(*lines):
    return bundle(CALL, "\n        ".join(lines))


def part(name):
    strings = {}
    exec(BUNDLE, strings)
    return strings[f"{name}_src"]


def line_of(text, snippet):
    return text[: text.index(snippet)].count("\n") + 1


def operator_folder(at):
    return {
        f"{at}/op_host/scale_custom_tiling.h": part("host_tiling"),
        f"{at}/op_host/scale_custom.cpp": part("host_operator"),
        f"{at}/op_kernel/scale_custom.cpp": part("kernel"),
    }


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def read_results(path):
    results = [json.loads(line) for line in path.read_text().splitlines()]
    by_path = {result["path"]: result for result in results}
    assert len(by_path) == len(results), "a result is doubled"
    return by_path


HOST_ERROR = bundle("SetBlockDim(4)", "SetBlockDim(cores)")
KERNEL_ERROR = bundle("Muls(tile, tile, 2.0f, 256)", "Twice(tile, tile, 256)")
WRONG_RESULT = bundle("at < data.tiles;", "at < data.tiles / 2;")
