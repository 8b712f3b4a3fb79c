"""A run as a whole: going on after a kill, bad input, and the use of memory."""

import os
import signal
import subprocess
import time
from concurrent.futures import Future

import answers
import pytest

from foothill.grading.jobs import LEAST_MEMORY, Candidate, Job, Options, Task
from foothill.grading.results import Result
from foothill.grading.scheduler import grade_all
from foothill.grading.stages import NeedsMemory


@pytest.fixture
def command(tasks):
    return ["foothill", "grade", "answers", "--tasks", str(tasks), "--out", "out.jsonl"]


def test_a_killed_run_goes_on_with_no_result_lost_or_doubled(tmp_path, run, env, command):
    texts = {f"answers/{n}/scale.txt": f"# {n}\n{answers.HOST_ERROR}" for n in range(5)}
    answers.write(tmp_path, texts)
    out = tmp_path / "out.jsonl"
    with subprocess.Popen([*command, "-j1"], cwd=tmp_path, env=env) as first:
        while not out.exists() or out.read_text().count("\n") < 2:
            assert first.poll() is None
            time.sleep(0.02)
        first.send_signal(signal.SIGSTOP)
        second = run(*command, check=False)
        first.kill()
    assert "another run is writing" in second.stdout
    before = out.read_text().splitlines()
    assert len(before) < 5
    out.write_text(out.read_text() + before[0][:40])
    (tmp_path / "answers/0/scale.txt").write_text("changed")

    # Another limit changes no verdict but `limit`.
    output = run(*command, "--time-limit=500").stdout
    assert "1 results are replaced" in output
    assert "pass@5" in output
    verdicts = [result["verdict"] for _, result in sorted(answers.read_results(out).items())]
    assert verdicts == ["malformed", *["host-compile-error"] * 4]
    assert out.read_text().splitlines()[: len(before) - 1] == before[1:]


def test_a_candidate_that_reached_a_limit_is_graded_again_with_another(tmp_path, run, command):
    answers.write(tmp_path, {"answers/scale.txt": answers.KERNEL_ERROR})
    for seconds, verdict in ((0.1, "limit"), (100, "kernel-compile-error")):
        run(*command, f"--time-limit={seconds}")
        assert answers.read_results(tmp_path / "out.jsonl")["scale.txt"]["verdict"] == verdict


@pytest.mark.parametrize("text", ["my notes", '{"version": 2, "path": "a", "verdict": "pass"}\n'])
def test_a_file_with_other_content_is_left_alone(tmp_path, run, command, text):
    answers.write(tmp_path, {"answers/scale.txt": "", "out.jsonl": text})
    result = run(*command, check=False)
    assert (result.returncode, "out.jsonl:1: this is not a result" in result.stdout) == (1, True)
    assert (tmp_path / "out.jsonl").read_text() == text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--tasks", "answers"], "holds no task"),
        (["--tasks", "nowhere"], "no folder of tasks"),
        (["--out", "answers"], "is not a file"),
        (["--soc", "A100"], "unknown chip"),
        (["--time-limit", "nan"], "positive number"),
        (["-j0"], "at least 1"),
    ],
)
def test_bad_options(tmp_path, run, command, options, cause):
    answers.write(tmp_path, {"answers/scale.txt": ""})
    result = run(*command, *options, check=False)
    assert result.returncode == 1
    assert cause in result.stdout
    assert "Traceback" not in result.stdout


def test_a_run_says_that_it_is_not_confined(tmp_path, run, env, command):
    answers.write(
        tmp_path, {"answers/scale.txt": "", "bin/bwrap": "#!/bin/sh\necho no >&2\nexit 1"}
    )
    (tmp_path / "bin/bwrap").chmod(0o755)
    # The current folder may hold a candidate with any name.
    answers.write(tmp_path, {"tqdm.py": "raise SystemExit('imported')"})
    env["PATH"] = f"{tmp_path}/bin{os.pathsep}{env['PATH']}"
    output = run(*command).stdout
    assert "run unconfined, with all your rights, since bubblewrap fails here (no)" in output
    assert "NOT CONFINED" in output
    assert answers.read_results(tmp_path / "out.jsonl")["scale.txt"]["confined"] is False


def test_a_job_gets_the_memory_that_its_task_needs():
    class Pool:
        outcome_of = staticmethod(Future.result)
        largest_memory, usual_memory = 8 * LEAST_MEMORY, 0

        def width(self):
            return 1

        def submit(self, job, memory):
            asked.append((job.candidate.name, memory // LEAST_MEMORY))
            need = needs[job.candidate.name]
            outcome = Future()
            outcome.set_result(need if memory < need.size else Result())
            return outcome

    asked = []
    of_task, of_hog = NeedsMemory(2 * LEAST_MEMORY, True), NeedsMemory(5 * LEAST_MEMORY, False)
    needs = {"first": of_task, "hog": of_hog, "last": of_task}
    jobs = [(name, Job(Candidate(name, {}, False), Task("t", {}, ""), Options())) for name in needs]
    assert [each.path for each in grade_all(jobs, Pool(), lambda _: None)] == list(needs)
    assert asked == [("first", 1), ("first", 2), ("hog", 2), ("hog", 5), ("last", 2)]
