"""What a candidate's program can do, on files and a server that the test sets up."""

import socket
import sys
import threading

import psutil
import pytest

from foothill.grading import sandbox
from foothill.grading.sandbox import Cache, LimitReached, Limits, Sandbox


@pytest.fixture(params=["confined", "unconfined"])
def is_confined(request):
    if request.param == "confined":
        request.getfixturevalue("bubblewrap")
    return request.param == "confined"


def run_python(folder, script, is_confined, seconds=60):
    (folder / "cache/entry").mkdir(parents=True)
    (folder / "cache/entry/lock").touch()
    cache = Cache(folder / "cache", [folder / "cache/entry"])
    limits = Limits(seconds, 300 << 20, threading.Event())
    box = Sandbox(cache, limits, is_confined)
    try:
        with box:
            (box.root / "own").mkdir()
            program = box.start([sys.executable, "-c", script], box.root / "own", {})
            box.wait(program)
            return program.output()
    finally:
        assert not box.root.exists()


@pytest.mark.parametrize(
    ("script", "seconds", "cause"),
    [
        ("import signal\nsignal.signal(15, signal.SIG_IGN)\nwhile 1: pass", 1, "after 1 s"),
        ("held = b'x' * (400 << 20)\nimport time\ntime.sleep(30)", 60, "300 MiB of memory"),
        ("for _ in range(20): print('x' * 2**20)", 60, "printed over"),
        ("import os\nos.system('for i in $(seq 70); do sleep 30 & done; wait')", 60, "processes"),
        ("import os\nfor _ in range(1500): os.mkdir('a'); os.chdir('a')", 60, "nested over"),
        ("for name in 'abc': open(name, 'w').write('x' * 2**23)", 60, "wrote over"),
    ],
)
def test_limits(tmp_path, monkeypatch, is_confined, script, seconds, cause):
    monkeypatch.setattr(sandbox, "LARGEST_FOLDER", 22 << 20)
    with pytest.raises(LimitReached, match=cause):
        run_python(tmp_path, script, is_confined, seconds)


def test_a_process_that_is_left_behind_is_stopped(tmp_path, is_confined):
    script = "import subprocess, time\n"
    script += "subprocess.Popen(['sleep', '31.4159'], start_new_session=True)\ntime.sleep(1)"
    assert run_python(tmp_path, script, is_confined) == ""
    left = [
        each
        for each in psutil.process_iter(["cmdline"])
        if "31.4159" in (each.info["cmdline"] or [])
    ]
    assert not psutil.wait_procs(left, timeout=5)[1]


def test_a_confined_program_reaches_only_its_own_folder(tmp_path, is_confined):
    (tmp_path / "private").write_text("text")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "own": "open('file', 'w')",
            "read": f"open('{tmp_path}/private')",
            "cache": f"open('{tmp_path}/cache/entry/file', 'w')",
            "connect": f"socket.create_connection({server.getsockname()})",
        }
        script = "import socket\n" + "".join(
            f"try: {code}; print('{name}')\nexcept OSError: pass\n"
            for name, code in attempts.items()
        )
        done = run_python(tmp_path, script, is_confined).split()
    assert done == (["own"] if is_confined else list(attempts))
