"""The choice of the files that clang-tidy checks in CI."""

import importlib

import pytest


@pytest.fixture
def script(repository, monkeypatch):
    monkeypatch.syspath_prepend(repository / "scripts")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    return importlib.import_module("changed_sources")


def test_every_changed_file_is_seen(run, script, tmp_path):
    texts = {
        "a.cpp": '#include "a.h"',
        "b.cpp": '#include "a.h"',
        "c.cpp": '#include "c.h"',
        "a.h": "",
        "c.h": "",
    }
    rules = (
        "rule cc\n  command = c++ -MD -MF $out.d -c $in -o $out\n  depfile = $out.d\n  deps = gcc\n"
    )
    texts["build.ninja"] = rules + "".join(f"build {name}.o: cc {name}.cpp\n" for name in "abc")
    for name, text in texts.items():
        (tmp_path / name).write_text(text + "\n")
    run("ninja")
    run("git", "init")
    run("git", "add", ".")
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Start")
    read = script.files_read_by_sources(tmp_path)

    def chosen_after_editing(name):
        (tmp_path / name).write_text(texts[name] + "\n\n")
        chosen = script.sources_that_show(script.changed_since(tmp_path, "HEAD"), read)
        return sorted(path.rpartition("/")[2] for path in chosen)

    assert chosen_after_editing("a.h") == ["a.cpp"]
    assert chosen_after_editing("b.cpp") == ["b.cpp"]
    assert chosen_after_editing("c.h") == ["b.cpp", "c.cpp"]
    assert script.changed_since(tmp_path, "no-such-revision") is None
