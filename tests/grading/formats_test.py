"""Finding candidates and their tasks, and reading them as people and models save them."""

import json

import answers
import pytest
from answers import BUNDLE, bundle

from foothill.grading.candidates import find_candidates, job_for
from foothill.grading.jobs import Options
from foothill.grading.projects import Malformed, project_of
from foothill.grading.tasks import Tasks


@pytest.fixture
def read(tmp_path, tasks):
    def project(text):
        answers.write(tmp_path, {"scale.txt": text})
        return project_of(job_for(tmp_path / "scale.txt", Tasks(tasks), Options()))

    return project


def words_of(project):
    return {path: content.split() for path, content in project.files.items()}


@pytest.mark.parametrize(
    "text",
    [
        f"```python\n{BUNDLE}```",
        f"I'll write it.\n\n```\n{BUNDLE}```\nIt doubles `x`:\n```cpp\ny = 2 * x;\n```\n",
        f"{BUNDLE}```",
        "\ufeff" + BUNDLE.replace("\n", "\r\n"),
        "# 说明\n".encode("gbk") + BUNDLE.encode(),
        f"```\nkernel_src = 'a draft'\n```\n```\n{BUNDLE}```",
        bundle("kernel_src = '''\n#", "mark = '#'\nkernel_src = f'{mark}' + r'''"),
    ],
)
def test_a_bundle_is_the_same_however_it_is_saved(read, text):
    assert words_of(read(text)) == words_of(read(BUNDLE))


def spec(*paths, **more):
    sources = [
        {"path": path, "content": "PYBIND11_MODULE(m, " * (path == "b.cpp")} for path in paths
    ]
    return json.dumps({"sources": sources, **more})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("I cannot write this kernel.", "holds no bundle"),
        (BUNDLE.encode("utf-16"), "not text in UTF-8"),
        (BUNDLE[:-20], f"line {answers.line_of(BUNDLE, 'model_src')}: unterminated"),
        (bundle("python_bind_src", "binding_src"), "does not define python_bind_src"),
        (BUNDLE + "kernel_src = open('k.cpp').read()", "not a plain string"),
        ("a = 'xx'\n" + "a = a + a\n" * 60 + BUNDLE + "kernel_src = a * 2", "not a plain string"),
        (bundle('["float"]', "[float]"), f"line {answers.line_of(BUNDLE, 'input_desc')}: "),
        (bundle('"ScaleCustom"', '"../Scale"'), "its name"),
        ('{"sources": [{"path": "a.cpp"}', "line 1"),
        ('{"sources": [{"content": ""}]}', "no 'path'"),
        ('{"sources": 7}', "expected form"),
        (spec("../a.cpp"), "not a path inside"),
        (spec("a/" * 2000), "too long"),
        (spec("\ud800.cpp"), "control character"),
        (spec("-oa.cpp"), "not a path inside"),
        (spec("/etc/a.cpp"), "not a path inside"),
        (spec("a.cpp", "./a.cpp"), "two sources"),
        (spec("a.cpp"), "PYBIND11_MODULE"),
        (spec("a.cpp", "b.cpp"), "ModelNew.py"),
        (spec("a.cpp", "b.cpp", "ModelNew.py", build={"build_dir": ".."}), "not a path inside"),
        ("<kernel_impl>void k() {}</kernel_impl>", "question/"),
    ],
)
def test_a_malformed_answer_is_told_the_cause(read, text, cause):
    with pytest.raises(Malformed) as failure:
        read(text)
    assert cause in str(failure.value)


def test_a_kernel_alone_gets_the_host_code_of_its_question(tmp_path):
    task = {"validation/module.py": "", "question/op_host/twice.cpp": "host"}
    task |= {"question/op_kernel/twice.cpp": "", "validation/pybind.cpp": "aclnnCustomOp"}
    answers.write(tmp_path / "tasks/Twice", task)
    text = "<kernel_impl>\n```cpp\nvoid twice(GM_ADDR workspace) {}\n```\n</kernel_impl>"
    answers.write(tmp_path, {"twice.txt": text})
    files = project_of(job_for(tmp_path / "twice.txt", Tasks(tmp_path / "tasks"), Options())).files
    assert (
        files["op_kernel/twice.cpp"].split(b"\n")[2]
        == b"void twice(GM_ADDR workspace, GM_ADDR tiling) {}"
    )
    assert (files["op_host/twice.cpp"], files["validation/pybind.cpp"]) == (b"host", b"aclnnTwice")


def test_names_pick_tasks(tmp_path):
    names = ["relu.py", "leaky_relu.py", "a/twin.py", "b/twin.py"]
    answers.write(tmp_path, dict.fromkeys([f"tasks/{name}" for name in names], answers.TASK))
    expected = {
        "relu.txt": "relu",
        "LeakyReluCustom.py": "leaky_relu",
        "relu_sample3.md": "relu",
        "leaky_relu/run1/7.txt": "leaky_relu",
        "relu/leaky_relu.txt": "leaky_relu",
        "relu/relu6x.txt": None,
        "twin.txt": None,
    }
    answers.write(tmp_path, dict.fromkeys(expected, BUNDLE))
    others = ["README.md", "relu_log.txt", "relu.png", ".git/relu.txt", "tasks/relu.json"]
    answers.write(tmp_path, dict.fromkeys(others, "no answer"))
    tasks = Tasks(tmp_path / "tasks")
    jobs = {path: job_for(path, tasks, Options()) for path in find_candidates(tmp_path, tasks)}
    found = {str(path.relative_to(tmp_path)): job.task_name for path, job in jobs.items()}
    assert found == expected
    assert "a/twin.py and b/twin.py" in jobs[tmp_path / "twin.txt"].no_task


def test_a_link_in_an_answer_cannot_show_another_file(tmp_path, tasks):
    answers.write(tmp_path, answers.operator_folder("scale") | {"secret": "text"})
    (tmp_path / "scale/op_host/secret.h").symlink_to(tmp_path / "secret")
    with pytest.raises(Malformed, match=r"secret\.h is a link"):
        project_of(job_for(tmp_path / "scale", Tasks(tasks), Options()))
