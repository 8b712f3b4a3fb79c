import re

import pytest


def test_version(run):
    assert re.fullmatch(r"foothill \d+\.\d+\.\d+\n", run("foothill", "--version").stdout)


def test_no_command_shows_the_help(run):
    commands = re.findall(r"^  (\w+)  +[A-Z]", run("foothill").stdout, re.M)
    assert {"new", "run", "compare", "gdb", "doctor", "socs"} <= set(commands)
    for command in commands:
        assert "usage: " in run("foothill", command, "--help").stdout.lower()


def test_the_usage_of_run_names_its_files(run):
    assert "Usage: foothill run [OPTIONS] FILE... " in run("foothill", "run", "-h").stdout


def test_an_unknown_command_is_named(run):
    result = run("foothill", "fly", check=False)
    assert result.returncode == 2
    assert "fly" in result.stdout


def test_socs_lists_capacities(run):
    header, *rows = (line.split() for line in run("foothill", "socs").stdout.splitlines())
    chips = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert chips["Ascend310B4"]["UB/KiB"] == "248"
    assert chips["Ascend910B3"]["VECTOR"] == "40"
    assert chips["Ascend910B"]["ARCH"] == "dav-1001"


def test_socs_resolves_an_alias(run):
    _, row = run("foothill", "socs", "ascend310p").stdout.splitlines()
    assert row.startswith("Ascend310P1 ")


def test_socs_lists_the_valid_names_for_an_unknown_one(run):
    result = run("foothill", "socs", "Ascend1", check=False)
    assert result.returncode == 1
    assert re.search("'Ascend1'.* Ascend310B4 ", result.stdout)


@pytest.mark.parametrize(
    ("name", "kernel"),
    [("abs", "abs_custom"), ("a/b/my-op/", "my_op_custom"), ("mul_custom", "mul_custom")],
)
def test_new_names_the_kernel_after_the_folder(run, tmp_path, name, kernel):
    run("foothill", "new", name)
    assert f"void {kernel}(" in (tmp_path / name / f"{kernel}.cpp").read_text()


@pytest.mark.parametrize("name", ["2fast", "a b", "加法", "a.b"])
def test_new_rejects_a_name_that_no_kernel_can_have(run, tmp_path, name):
    result = run("foothill", "new", name, check=False)
    assert result.returncode == 1
    assert f"'{name}' cannot name a kernel" in result.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["mine", "mine/k.asc"])
def test_new_overwrites_nothing(run, tmp_path, name):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/k.asc").write_text("precious")
    result = run("foothill", "new", name, check=False)
    assert result.returncode == 1
    assert f"{name} exists already" in result.stdout
    assert (tmp_path / "mine/k.asc").read_text() == "precious"


def test_api_shows_one_call(run):
    header, _, row = run("foothill", "api", "SetAtomicAdd").stdout.splitlines()
    types = dict(zip(header.split(" | "), row.split(" | "), strict=True))
    assert types["Ascend 310P (dav-2002)"] == "int16_t, half, float"


def test_api_finds_calls_by_a_part_of_the_name(run):
    names = re.findall(r"^\| `(\w+)`", run("foothill", "api", "setatomicm").stdout, re.M)
    assert names == ["SetAtomicMax", "SetAtomicMin"]


def test_api_names_an_unknown_call(run):
    result = run("foothill", "api", "Fly", check=False)
    assert result.returncode == 1
    assert "'Fly'" in result.stdout


def test_the_support_page_is_current(run, repository):
    current = (repository / "docs/api-support.md").read_text() == run("foothill", "api").stdout
    assert current, "docs/api-support.md is stale; run: bash scripts/update_api_support.sh"
