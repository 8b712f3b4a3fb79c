"""A user's GoogleTest project that calls kernels directly."""

import re
from pathlib import Path


def test_an_error_finding_fails_its_own_test_alone(run):
    run("cmake", Path(__file__).parent / "projects/unit_tests", "-G", "Ninja")
    run("cmake", "--build", ".")

    everything = run("./demo", check=False).stdout
    verdicts = re.findall(r"\[ +(OK|FAILED) +\] (\w+)\.\w+ \(", everything)
    assert verdicts == [("FAILED", "Fails")] * 4 + [("OK", "Passes")] * 3
    for kind in ("misaligned", "pipe-hazard", "deadlock"):
        assert f"[{kind}]" in everything

    assert run("./demo", "--gtest_filter=Passes.*").stdout.count("[leak]") == 1
