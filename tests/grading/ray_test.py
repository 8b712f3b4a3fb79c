"""A real Ray cluster, in a network namespace of its own."""

import sys
from pathlib import Path

import answers
import pytest


@pytest.mark.usefixtures("bubblewrap")
def test_a_cluster_that_loses_a_worker_gives_the_local_results(tmp_path, run):
    texts = [answers.BUNDLE, answers.WRONG_RESULT, answers.HOST_ERROR, answers.KERNEL_ERROR, ""]
    files = {f"inputs/answers/{at}/scale.txt": text for at, text in enumerate(texts)}
    answers.write(tmp_path, files | {"inputs/tasks/scale.py": answers.TASK})
    command = ["foothill", "grade", "inputs/answers", "--tasks", "inputs/tasks", "--trials=1"]
    run(*command, "--out=local.jsonl")

    # The namespace has only a loopback device, and all its processes end with it.
    isolated = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
    script = Path(__file__).with_name("ray_cluster.py")
    output = run(*isolated, sys.executable, script, *command, "--out=ray.jsonl")
    assert "2 nodes, 1 worker killed" in output.stdout

    local, remote = (answers.read_results(tmp_path / f"{name}.jsonl") for name in ("local", "ray"))
    for result in (*local.values(), *remote.values()):
        del result["cpu_seconds"]
    assert remote == local
    assert len({result["verdict"] for result in local.values()}) == len(texts)
