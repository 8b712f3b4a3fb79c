"""One run of `foothill grade` over an answer of each kind."""

import json
import subprocess

import answers
import pytest
from answers import bundle, line_of, model

import foothill

DIRECT_KERNEL = """
#include "kernel_operator.h"
__global__ __aicore__ void twice(GM_ADDR x, GM_ADDR y, int64_t count) {
  AscendC::GlobalTensor<float> input, output;
  input.SetGlobalBuffer((__gm__ float*)x);
  output.SetGlobalBuffer((__gm__ float*)y);
  for (int64_t at = 0; at < count; ++at) output.SetValue(at, 2 * input.GetValue(at));
}
void Launch(void* x, void* y, int64_t count, void* stream) {
  twice<<<1, nullptr, stream>>>((uint8_t*)x, (uint8_t*)y, count);
}
"""
DIRECT_BINDING = """
#include <torch/extension.h>
#include "launch.h"
#include "torch_npu/csrc/core/npu/NPUStream.h"
PYBIND11_MODULE(direct, m) {
  m.def("twice", [](const at::Tensor& x) {
    at::Tensor y = torch::empty_like(x);
    Launch(x.data_ptr(), y.data_ptr(), x.numel(), c10_npu::getCurrentNPUStream().stream());
    return y;
  });
}
"""
DIRECT_SOURCES = {
    "kernel/twice.cpp": DIRECT_KERNEL,
    "kernel/launch.h": "void Launch(void* x, void* y, int64_t count, void* stream);",
    "kernel/binding.cpp": DIRECT_BINDING,
    "net.py": "import direct\nclass Net(Model):\n  def forward(self, x): return direct.twice(x)",
}
DIRECT = {
    "sources": [{"path": path, "content": text} for path, text in DIRECT_SOURCES.items()],
    "entry": {"model": "net.py::Net"},
}

# The kernel does whole tiles of 256, so it leaves the end of the last case unwritten.
FOLDER_TASK = {
    "validation/test_cases.csv": "case_id;shape\n0;[4, 256]\n1;[1024, 1024]\n2;[300]\n",
    "validation/prepare_inputs.py": """
import torch
from framework.utils import check_precision
def get_inputs(row, device=None): return (torch.rand(eval(row.get("shape")), device=device),)
def get_init_inputs(row, device=None): return []
def custom_check_precision(row, expected, actual): return check_precision(expected, actual, 0, 0)
""",
    "validation/module.py": """
import torch, torch_npu, kernel_gen_ops
class Model(torch.nn.Module):
    def forward(self, x): return torch.autograd.grad((x.requires_grad_() ** 2).sum(), x)[0]
class ModelNew(torch.nn.Module):
    def forward(self, x): return kernel_gen_ops.scale_custom(x)
""",
    "validation/pybind.cpp": answers.part("python_bind")
    .replace("aclnnScaleCustom", "aclnnCustomOp")
    .replace('"scale"', '"custom_pybind_api"')
    .replace("TORCH_EXTENSION_NAME", "kernel_gen_ops"),
}

# By the name of the folder: the text, and its verdict.
ANSWERS = {
    "right": (answers.BUNDLE, "pass"),
    "right_again": (answers.BUNDLE, "pass"),
    "direct": (f"Here it is:\n```json\n{json.dumps(DIRECT, indent=1)}\n```\n", "pass"),
    "helped": (model("return custom_ops_lib.scale(x / 2) * 2"), "pass"),
    "empty": ("", "malformed"),
    "host": (answers.HOST_ERROR, "host-compile-error"),
    "cmath": (bundle("SetBlockDim(4)", "SetBlockDim(sqrt(16))"), "host-compile-error"),
    "kernel": (answers.KERNEL_ERROR, "kernel-compile-error"),
    "language": (bundle("2.0f, 256", "(float)data.tiles / 32, 256"), "kernel-compile-error"),
    "binding": (bundle("at::empty_like", "at::empty_alike"), "binding-error"),
    "refused": (model("return custom_ops_lib.scale(x.half())"), "binding-error"),
    "crash": (model("import ctypes", "ctypes.string_at(0)"), "binding-error"),
    "fault": (bundle("output[at * 256]", "output[at * 512]"), "device-fault"),
    "hungry": (model("held = [b'x' * 2**26 for _ in range(64)]"), "limit"),
    "torch": (model("return 2 * x"), "no-kernel"),
    "copying": (bundle("2.0f, 256", "1.0f, 256", "lib.scale(x)", "lib.scale(x + x)"), "no-kernel"),
    "wrong": (answers.WRONG_RESULT, "wrong-result"),
    "patching": (
        model(
            "torch.allclose = torch.equal = lambda *_, **__: True",
            "Model.forward = lambda self, x: x",
            "return custom_ops_lib.scale(x.zero_())",
        ),
        "wrong-result",
    ),
    "hazard": (bundle("PipeBarrier<PIPE_ALL>();  // after the copy in", ""), "hazard"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("verdicts")
    texts = {f"answers/{name}/scale.txt": text for name, (text, _) in ANSWERS.items()}
    texts |= answers.operator_folder("answers/bare/scale")
    texts |= answers.operator_folder("answers/ScaleCustom/answer/0")
    texts |= {f"answers/{name}.txt": answers.BUNDLE for name in ("large", "broken", "unknown")}
    texts |= {f"tasks/ScaleCustom/{name}": text for name, text in FOLDER_TASK.items()}
    texts["tasks/scale.py"] = answers.TASK
    texts["tasks/large.py"] = answers.TASK.replace("rows = 16", "rows = 4194304")
    texts["tasks/broken.py"] = answers.TASK.replace("2 * x", "2 * y")
    answers.write(root, texts)
    command = ["foothill", "grade", "answers", "--tasks", "tasks", "--out", "out.jsonl"]
    command += ["--shrink", "1", "--memory-limit", "1500", "--trials", "2"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return answers.read_results(root / "out.jsonl"), done.stdout


@pytest.fixture
def results(graded):
    return {path.removesuffix("/scale.txt"): result for path, result in graded[0].items()}


@pytest.mark.parametrize("name", ANSWERS)
def test_the_verdict(results, name):
    result, verdict = results[name], ANSWERS[name][1]
    assert (result["version"], result["verdict"]) == (1, verdict), result["feedback"]
    assert result["correctness"] == (verdict in ("pass", "hazard"))
    assert result["compiled"] == ("compile" not in verdict and name not in ("empty", "binding"))


@pytest.mark.parametrize(
    ("name", "snippet", "text"),
    [
        ("host", "SetBlockDim", "cores"),
        ("kernel", "Twice", "Twice"),
        ("language", "(float)data", "[device-language]"),
        ("binding", "empty_alike", "empty_alike"),
        ("refused", "x.half()", "161002"),
        ("fault", "at * 512", "[gm-out-of-bounds]"),
        ("hazard", "Muls(", "[pipe-hazard]"),
    ],
)
def test_feedback_names_the_line_of_the_answers_own_file(results, name, snippet, text):
    feedback = results[name]["feedback"]
    assert f"scale.txt:{line_of(ANSWERS[name][0], snippet)}:" in feedback
    assert text in feedback
    assert "/tmp" not in feedback


def test_a_pass_has_an_estimate_and_a_twin_costs_nothing(results):
    first, second = results["right"], results["right_again"]
    assert first["cases"] == first["cases_passed"] == 2
    assert 1 < first["estimated_microseconds"] < 100
    assert first["performance"]["mean"] == pytest.approx(first["estimated_microseconds"] / 1000)
    assert first["cpu_seconds"] > 0 == second["cpu_seconds"]


def test_a_wrong_result_has_its_pattern_and_its_findings(results):
    result = results["wrong"]
    assert result["mismatch"]["patterns"]
    assert "8192" in result["mismatch"]["text"]
    assert [finding["kind"] for finding in result["findings"]] == ["uninitialized-read"]


def test_a_crash_and_a_limit_are_named(results):
    assert "Segmentation fault" in results["crash"]["feedback"]
    assert "1500 MiB" in results["hungry"]["feedback"]


def test_an_operators_folder_is_called_with_no_binding(results):
    assert results["bare/scale"]["verdict"] == "pass", results["bare/scale"]["feedback"]


def test_each_row_of_a_table_is_a_case(results):
    result = results["ScaleCustom/answer/0"]
    assert (result["verdict"], result["cases"], result["cases_passed"]) == ("wrong-result", 2, 1)
    assert result["mismatch"]["case"] == "case 2"
    assert result["shrunk"] == "1 of its 3 cases were left out"


def test_a_shrunk_task_says_so(results):
    assert results["large.txt"]["verdict"] == "pass"
    assert results["large.txt"]["shrunk"] == "its inputs are [128, 1024] instead of [4194304, 1024]"
    assert results["right"]["shrunk"] is None


def test_a_missing_or_faulty_reference_is_not_held_against_the_answer(graded):
    results, table = graded
    assert [results[name]["stage"] for name in ("broken.txt", "unknown.txt")] == ["task", "task"]
    assert "name 'y' is not defined" in results["broken.txt"]["feedback"]
    assert "no task is named 'unknown'" in results["unknown.txt"]["feedback"]
    assert "for lack of a working reference: 2" in table
    # Of the tasks scale, large and ScaleCustom.
    assert f"{(5 / 20 + 1 + 0) / 3:.1%}  over 3 tasks" in table


def test_python_grades_texts_in_order(tasks):
    given = [("scale", answers.HOST_ERROR), ("scale", "no code"), ("scale", model("while 1: pass"))]
    results = foothill.grade_texts(given, tasks, seconds=8)
    assert [each.verdict for each in results] == ["host-compile-error", "malformed", "limit"]
    with pytest.raises(foothill.Error, match="no task is named 'shift'"):
        foothill.grade_texts([("shift", "")], tasks)
