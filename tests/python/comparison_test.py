import numpy as np
import pytest


def test_a_mismatch_has_the_patterns_of_the_command(foothill):
    expected = np.arange(1, 257, dtype=np.float32).reshape(4, 64)
    actual = expected.copy()
    actual[3, 56:] = 0
    comparison = foothill.compare(actual, expected)
    assert not comparison
    assert any("the last 8 of 256" in pattern for pattern in comparison.patterns)
    with pytest.raises(AssertionError, match=r"index 248 \[3, 56\]: expected 249, got 0"):
        foothill.assert_close(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected", "options", "agrees"),
    [
        (np.float16([0.1]), [0.1], {}, True),
        (np.float32([1.001]), [1], {}, False),
        (np.float32([1.001]), [1], {"rtol": 2e-3}, True),
        (np.float32([[1, 2], [3, 4]]).T, [[1, 3], [2, 4]], {}, True),
        (np.float32([1, 1]), [1], {}, False),
        (np.int8([44]), [300], {}, False),
        (np.int32([1]), [1.5], {}, False),
        (np.float32([np.nan]), [1], {"atol": 9}, False),
        (np.float32(2), 2, {}, True),
        (np.float32([]), [], {}, True),
    ],
)
def test_verdicts(foothill, actual, expected, options, agrees):
    assert bool(foothill.compare(actual, expected, **options)) == agrees


def test_a_bad_tolerance_is_no_verdict(foothill):
    with pytest.raises(ValueError, match="no tolerance"):
        foothill.compare(np.ones(1), np.ones(1), rtol=-1)
