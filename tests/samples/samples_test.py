"""Runs the samples through run.sh, from a private copy of the install."""

import os
import re
import shutil
from pathlib import Path

import pytest
from editing import edit

SAMPLES = sorted(path.parent.name for path in Path(__file__).parents[2].glob("samples/*/run.sh"))
NEO = "AddKernelInvocationNeo"


@pytest.fixture
def env():
    """run.sh needs nothing sourced first."""
    return dict(os.environ)


@pytest.fixture(scope="module")
def install(prefix, tmp_path_factory):
    """The tests share it, so that a sample is not built again for the same options."""
    return shutil.copytree(prefix, tmp_path_factory.mktemp("samples") / "foothill", symlinks=True)


def assert_passed(result):
    assert result.stdout.endswith("test pass\n"), result.stdout
    assert not re.search(r"(warning|error): ", result.stdout), result.stdout


def assert_failed(result, pattern):
    assert result.returncode != 0
    assert re.search(pattern, result.stdout, re.DOTALL), result.stdout
    assert "test pass" not in result.stdout


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_sample_passes_even_when_strict(run, install, sample):
    assert_passed(run("env", "FOOTHILL_STRICT=on", "bash", install / "run.sh", "-s", sample))


def test_the_main_job_goes_through_the_generated_stubs(run, install):
    result = run("bash", install / "run.sh", "-r", "cpu", "-v", "Ascend310B4")
    golden, output = re.findall(r"^(\w{32})  output/(?:golden|output_z).bin$", result.stdout, re.M)
    assert golden == output
    out = install / "samples" / NEO / "out"
    assert (out / "include/ascendc_kernels_cpu/aclrtlaunch_add_custom.h").exists()
    symbols = run("nm", "-D", out / "lib/libascendc_kernels_cpu.so").stdout
    assert " T aclrtlaunch_add_custom\n" in symbols


def test_a_second_run_builds_nothing(run, install):
    run("bash", install / "run.sh")
    products = list((install / "samples" / NEO / "build").rglob("*.o"))
    before = [path.stat().st_mtime_ns for path in products]
    run("bash", install / "run.sh")
    assert products
    assert [path.stat().st_mtime_ns for path in products] == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (Path.unlink, "cannot read input/input_y.bin"),
        (lambda path: os.truncate(path, 100), "input/input_y.bin has 100 bytes"),
    ],
)
def test_a_bad_input_file_is_named(run, install, env, damage, message):
    run("bash", install / "run.sh")
    folder = install / "samples" / NEO
    damage(folder / "input/input_y.bin")
    env["LD_LIBRARY_PATH"] = f"{install}/lib64"
    assert_failed(run("out/bin/ascendc_kernels_bbit", cwd=folder, check=False), message)


@pytest.mark.parametrize(("mode", "chip"), [("npu", "Ascend910B1"), ("sim", "Ascend310P3")])
def test_other_modes_and_chips(run, install, tmp_path, mode, chip):
    options = [f"--run-mode={mode}", "--soc-version", chip, "-p", "elsewhere"]
    result = run("bash", install / "samples" / NEO / "run.sh", *options)
    assert_passed(result)
    reports = list((install / "samples" / NEO).glob("output/OPPROF_*/report.html"))
    assert len(reports) == result.stdout.count("uncalibrated") == (mode == "sim")
    assert (tmp_path / f"elsewhere/lib/libascendc_kernels_{mode}.so").exists()


@pytest.mark.parametrize("arguments", ["ascend910 AiCore cpu", "ascend310p VectorCore npu"])
def test_quick_start_takes_the_older_arguments(run, install, arguments):
    script = install / "samples/quick_start/run.sh"
    assert_passed(run("bash", script, "add_custom", *arguments.split()))


@pytest.mark.parametrize(
    ("script", "arguments", "message"),
    [
        ("run.sh", "-r gpu", "'gpu'.* cpu sim npu"),
        ("run.sh", "-v Ascend1", "'Ascend1'.* Ascend310B4"),
        ("run.sh", "-s nothing", f"'nothing'.* {NEO}"),
        ("run.sh", "-b Fast", "'Fast'.* Debug Release"),
        ("run.sh", "-i nowhere", "nowhere is not a Foothill install"),
        ("run.sh", "-v", "requires an argument"),
        ("run.sh", "--fast", "'--fast'"),
        ("run.sh", "cpu", "unexpected argument 'cpu'"),
        ("samples/quick_start/run.sh", "sub_custom ascend910", "'sub_custom'.* add_custom"),
        ("samples/quick_start/run.sh", "add_custom ascend910 Gpu", "'Gpu'.* AiCore VectorCore"),
        (
            "samples/quick_start/run.sh",
            "add_custom ascend910 VectorCore",
            "does not run on Ascend910A.* Ascend310P1",
        ),
    ],
)
def test_bad_arguments_are_named(run, install, script, arguments, message):
    assert_failed(run("bash", install / script, *arguments.split(), check=False), message)


def test_a_new_project_follows_its_edits(run, install, tmp_path):
    project = tmp_path / "my 算子/difference"
    run(install / "bin/foothill", "new", project)
    script, kernel = project / "run.sh", project / "difference_custom.cpp"
    assert_passed(run("bash", script))

    edit(kernel, "Add(", "Sub(")
    assert_failed(run("bash", script, check=False), "test failed")
    edit(project / "scripts/gen_data.py", "x + y", "x - y")
    assert_passed(run("bash", script))

    edit(project / "main.cpp", "int main() {", "int main() { int idle;")
    assert re.search(r"main\.cpp:\d+:\d+: warning: .*idle", run("bash", script).stdout)

    edit(kernel, "Sub(", "Subtract(")
    result = run("bash", script, check=False)
    assert_failed(result, r"difference_custom\.cpp:\d+.*Subtract")
    assert "--foothill-cxx" not in result.stdout

    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    result = run("bash", script, check=False)
    assert_failed(result, "has Windows line ends")
    run("bash", "-c", result.stdout.partition("with: ")[2])
    assert b"\r" not in script.read_bytes()


def test_a_new_sample_is_found_and_chooses_its_chip(run, install):
    run(install / "bin/foothill", "new", install / "samples/only_910b")
    script = install / "samples/only_910b/run.sh"
    assert str(install) not in script.read_text()
    edit(script, "\nrun_sample", "\nsupports dav-2201\nrun_sample")
    result = run("bash", install / "run.sh", "-s", "only_910b")
    assert_passed(result)
    assert "Building only_910b for Ascend910B1" in result.stdout


def test_what_a_new_user_starts_with_passes_on_the_950_when_strict(run, install, env):
    env["FOOTHILL_STRICT"] = "on"
    foothill, chip = install / "bin/foothill", "Ascend950PR_9599"
    assert_passed(run("bash", install / "run.sh", "-v", chip))
    for arguments in (["project"], ["file.asc"], ["--operator", "operator_folder"]):
        run(foothill, "new", *arguments)
    assert_passed(run("bash", "project/run.sh", "-v", chip))
    assert_passed(run(foothill, "run", "file.asc", "--soc", chip))
    assert "test pass" in run(foothill, "op", "run", "operator_folder", "--soc", chip).stdout
