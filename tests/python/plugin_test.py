"""The pytest plugin, as a user's test run sees it."""

import subprocess
import textwrap
from xml.etree import ElementTree

import pytest


@pytest.fixture(scope="module")
def library(source, prefix_env, tmp_path_factory):
    path = tmp_path_factory.mktemp("plugin") / "kernels.so"
    subprocess.run(
        ["bisheng", "-shared", "-DWHOLE", source, "-o", path], env=prefix_env, check=True
    )
    return path


@pytest.fixture
def outcomes(python, tmp_path, library, source):
    """Runs a test file. By test, returns the text of its JUnit failures, which may be empty."""

    def run_tests(text, *options):
        start = f"""
        import ctypes, multiprocessing, os, subprocess, sys, unittest
        import pytest
        SOURCE = {str(source)!r}
        def launch(races=False, writes_input=True):
            ctypes.CDLL({str(library)!r}).launch(races, writes_input)
        """
        (tmp_path / "test_it.py").write_text(textwrap.dedent(start) + textwrap.dedent(text))
        words = ["-m", "pytest", "--strict-markers", "--junitxml=junit.xml", *options]
        result = python(*words, check=False)
        found = {}
        for case in ElementTree.parse(tmp_path / "junit.xml").iter("testcase"):
            texts = [each.text or "" for each in case if each.tag in ("failure", "error")]
            found[case.get("name")] = found.get(case.get("name"), "") + "".join(texts)
        assert (result.returncode != 0) == any(found.values()), result.stdout
        return found

    return run_tests


def assert_outcomes(found, expected):
    """An expected text is a part of the failure, or empty for a pass."""
    assert found.keys() == expected.keys()
    for name, text in expected.items():
        assert text in found[name] if text else not found[name], f"{name}: {found[name]}"


@pytest.mark.parametrize("options", [[], ["-n2"]], ids=["alone", "xdist"])
def test_a_finding_fails_its_own_test(outcomes, options):
    text = """
        def test_first_and_strict(): launch(writes_input=False)
        def test_race(): launch(races=True)
        def test_right(): launch()
        def test_race_again(): launch(races=True)
        def test_both(): launch(races=True); assert 1 == 2
        def test_skip(): launch(races=True); pytest.skip()
        @pytest.mark.xfail(strict=True)
        def test_xfail(): launch(races=True)
        @pytest.fixture
        def early(): launch(races=True)
        @pytest.fixture
        def late(): yield; launch(races=True)
        def test_setup(early): pass
        def test_teardown(late): pass
        def test_forked():
            def run(races): launch(races); ctypes.CDLL("libfoothill.so").aclrtSynchronizeDevice()
            run(False)
            child = multiprocessing.get_context("fork").Process(target=run, args=[True])
            child.start(); child.join()
        class Case(unittest.TestCase):
            def test_unittest(self): launch(races=True)
            def test_unittest_both(self): launch(races=True); self.fail()
    """
    races = "race race_again both skip setup teardown unittest unittest_both"
    expected = {f"test_{name}": "[pipe-hazard]" for name in races.split()}
    expected |= {"test_right": "", "test_xfail": "", "test_forked": "a forked process"}
    found = outcomes(text, *options)
    assert_outcomes(found, expected | {"test_first_and_strict": "[uninitialized-read]"})
    assert "assert 1 == 2" in found["test_both"]


def test_markers(outcomes):
    text = """
        import numpy as np, foothill
        kernels = foothill.load_kernels(SOURCE)
        expect = pytest.mark.foothill_expect
        def pair(): return np.ones((2, 64), "f4")

        @expect("pipe-hazard")
        def test_expected(): launch(races=True); kernels.race(*pair(), blocks=1)
        @expect("pipe-hazard")
        def test_absent(): launch()
        @expect("pipe-hazard")
        def test_expected_but_wrong(): launch(races=True); assert 1 == 2
        @expect("uninitialized-read")
        def test_another_too(): launch(races=True); launch(writes_input=False)
        @expect("crash")
        def test_fault(): kernels.crash(0, np.zeros(1, "i4"), blocks=1)
        @expect("pipe-hazard", "pipe-hazzard")
        def test_misspelt(): pass
        def test_raised(): kernels.race(*pair(), blocks=1)
        def test_caught():
            with pytest.raises(foothill.FindingError): kernels.race(*pair(), blocks=1)
        @pytest.mark.foothill_settings(strict=False)
        def test_lenient(): launch(writes_input=False)
        def test_strict_again(): launch(writes_input=False)
        @pytest.mark.foothill_chips("Ascend310B4", "Ascend910B1", "Ascend1")
        def test_chips(request):
            assert kernels.copy(*pair(), blocks=1).launches[0].chip in request.node.name
    """
    passing = "expected fault caught lenient chips[Ascend310B4] chips[Ascend910B1]"
    expected = {f"test_{name}": "" for name in passing.split()}
    expected |= {
        "test_absent": "drew no pipe-hazard",
        "test_expected_but_wrong": "assert 1 == 2",
        "test_another_too": "[pipe-hazard]",
        "test_misspelt": "'pipe-hazzard' is no kind of finding",
        "test_raised": "[pipe-hazard]",
        "test_strict_again": "[uninitialized-read]",
        "test_chips[Ascend1]": "unknown chip",
    }
    assert_outcomes(outcomes(text), expected)


def test_the_command_line_and_the_environment_choose(outcomes, env):
    env["FOOTHILL_STRICT"] = "off"
    text = """
        def test_it(foothill_chip, request):
            launch(writes_input=False)
            assert foothill_chip in request.node.name
    """
    found = outcomes(text, "--foothill-chip=Ascend910B3", "--foothill-chip=Ascend910B4")
    assert_outcomes(found, {"test_it[Ascend910B3]": "", "test_it[Ascend910B4]": ""})


def test_a_finding_at_import_fails_the_file(outcomes):
    assert_outcomes(outcomes("launch(races=True)"), {"test_it": "[pipe-hazard]"})


def test_other_runs_and_programs_are_left_alone(outcomes, library):
    text = f"""
        def test_it():
            assert "libfoothill" not in open("/proc/self/maps").read()
            assert "numpy" not in sys.modules
            assert not [name for name in os.environ if name.startswith("FOOTHILL_ST")]
            script = "import ctypes; ctypes.CDLL({str(library)!r}).launch(0, 0)"
            child = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
            assert b"warning:" in child.stderr
    """
    assert_outcomes(outcomes(text), {"test_it": ""})
