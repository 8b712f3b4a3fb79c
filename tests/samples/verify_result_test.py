import sys

import numpy as np
import pytest

GOLDEN = np.array([0, 1, 1000, np.nan], np.float16)


@pytest.fixture
def verify(run, repository, tmp_path):
    def compare(output, golden, *options):
        output.tofile(tmp_path / "z.bin")
        golden.tofile(tmp_path / "golden.bin")
        script = repository / "samples/common/verify_result.py"
        result = run(sys.executable, script, "z.bin", "golden.bin", *options, check=False)
        assert (result.returncode == 0) == ("test pass" in result.stdout)
        return result.stdout

    return compare


@pytest.mark.parametrize(
    ("output", "options", "expected"),
    [
        ([0, 1, 1000, np.nan], [], "test pass"),
        ([-0.0, 1, 1000, np.nan], [], "error ratio: 0.2500"),
        ([0, 1, 1000.5, np.nan], [], "index 2: expected 1000.0, got 1000.5"),
        ([0, 1, 1000.5, np.nan], ["--rtol=1e-3"], "test pass"),
        ([0.01, 1, 1000, np.nan], ["--rtol=1e-3"], "test failed"),
        ([0.01, 1, 1000, np.nan], ["--atol=0.1"], "test pass"),
        ([0, np.nan, 1000, np.nan], ["--atol=0.1"], "test failed"),
        ([0, 1, 1000], [], "z.bin has 3 values, but golden.bin has 4"),
        ([], [], "z.bin has 0 bytes"),
    ],
)
def test_verdicts(verify, output, options, expected):
    assert expected in verify(np.array(output, np.float16), GOLDEN, *options)


def test_bfloat16_is_read_as_the_top_half_of_a_float(verify):
    one, two = np.array([0x3F80], np.uint16), np.array([0x4000], np.uint16)
    assert "expected 1.0, got 2.0" in verify(two, one, "--dtype=bfloat16")
