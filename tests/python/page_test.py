"""The examples of docs/python.md that need no torch, and `foothill env`."""

import manual


def test_the_examples(run, python, tmp_path):
    run("bash", "-ec", "".join(manual.blocks("python.md", "Kernels on arrays", "sh")))
    first, *others = manual.blocks("python.md", "Kernels on arrays", "python")
    assert len(first.splitlines()) <= 10
    assert "test pass" in python("-c", "".join([first, *others])).stdout

    (tmp_path / "test_scale.py").write_text(*manual.blocks("python.md", "pytest", "python"))
    assert "3 passed" in python("-m", "pytest", "test_scale.py").stdout


def test_env_passes_its_words_and_the_status_on(run, prefix):
    foothill, plain = prefix / "bin/foothill", {"PATH": "/usr/bin:/bin", "PYTHONPATH": "/mine"}
    script = 'printf "%s\\n" "$ASCEND_HOME_PATH" "$PYTHONPATH" "$A" "$@"; exit 3'
    result = run(
        foothill, "env", "A=b", "sh", "-c", script, "-", "--help", "$x y", env=plain, check=False
    )
    home, path, *words = result.stdout.splitlines()
    assert (result.returncode, home, words) == (3, str(prefix), ["b", "--help", "$x y"])
    assert path.endswith(":/mine")
    assert run(foothill, "env", "no-such-program", check=False).returncode == 127
    assert "no command" in run(foothill, "env", check=False).stdout
