"""Every value and every rounding boundary of the narrow formats, against two packages."""

from pathlib import Path

import en_dtypes
import ml_dtypes
import numpy as np
import pytest

BFLOAT16 = ml_dtypes.bfloat16
# The package's type, and the one that a register converts it to and from.
FORMATS = {
    "float8_e4m3fn": (ml_dtypes.float8_e4m3fn, np.float32),
    "float8_e5m2": (ml_dtypes.float8_e5m2, np.float32),
    "hifloat8": (en_dtypes.hifloat8, np.float32),
    "float8_e8m0": (ml_dtypes.float8_e8m0fnu, BFLOAT16),
    "float4_e2m1": (ml_dtypes.float4_e2m1fn, BFLOAT16),
    "float4_e1m2": (en_dtypes.float4_e1m2, BFLOAT16),
}
EVERY_SHORT = np.arange(1 << 16, dtype=np.uint16)

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.fixture(scope="module")
def kernels(foothill):
    return foothill.load_kernels(Path(__file__).with_name("formats.asc"), soc="Ascend950PR_9599")


def convert(kernel, lanes, saturates=False):
    """Returns the bytes of as many lanes."""
    given = np.resize(lanes.view(np.uint8), -(-lanes.nbytes // 256) * 256)
    result = np.zeros_like(given)
    assert not kernel(result, given, given.size, saturates, blocks=1).findings
    return result[: lanes.nbytes]


def narrowed(kernel, values, is_packed=False, **options):
    lanes = convert(kernel, values, **options)
    if not is_packed:
        return lanes[:: values.itemsize]
    return np.stack([lanes[::4] & 15, lanes[::4] >> 4], axis=1).ravel()


def values_of(name):
    codes = np.arange(16 if "float4" in name else 256, dtype=np.uint8)
    return codes.view(FORMATS[name][0]).astype(np.float32)


def boundaries_of(name):
    """Each value, each point halfway between two, and the floats on either side of those."""
    sizes = np.unique(np.abs(values_of(name)[np.isfinite(values_of(name))]))
    sizes = np.append(sizes, [sizes[-1] * step for step in (8 / 7, 15 / 14, 1.5, 2, 1e6)])
    sizes = np.sort(sizes).astype(np.float32)
    points = np.concatenate([sizes, (sizes[:-1] + sizes[1:]) / 2, np.float32([1e-40, np.inf])])
    near = [np.nextafter(points, np.float32(towards)) for towards in (0, np.inf)]
    return np.concatenate([points, *near, -points, *(-each for each in near), [np.float32("nan")]])


def assert_same(codes, name, expected):
    actual = values_of(name)[codes]
    np.testing.assert_array_equal(actual, expected)
    numbers = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(actual[numbers]), np.signbit(expected[numbers]))


@pytest.mark.parametrize("name", FORMATS)
def test_every_code_has_its_value(kernels, name):
    wide, codes = FORMATS[name][1], np.arange(values_of(name).size)
    if "float4" in name:
        lanes = (codes[::2] + (codes[1::2] << 4)).astype(np.uint32)
    else:
        lanes = codes.astype(f"u{np.dtype(wide).itemsize}")
    result = convert(kernels[f"from_{name}"], lanes).view(wide)
    np.testing.assert_array_equal(result.astype(np.float32), values_of(name))


@pytest.mark.parametrize("name", ["float8_e4m3fn", "float8_e5m2", "hifloat8"])
def test_floats_round_at_each_boundary_and_saturate_on_request(kernels, name):
    given = boundaries_of(name)
    expected = given.astype(FORMATS[name][0]).astype(np.float32)
    assert_same(narrowed(kernels[f"to_{name}"], given), name, expected)

    largest = values_of(name)[np.isfinite(values_of(name))].max()
    expected = np.where(np.isfinite(expected), expected, np.copysign(largest, given))
    expected[np.isnan(given)] = 0
    assert_same(narrowed(kernels[f"to_{name}"], given, saturates=True), name, expected)


def test_every_half_rounds_to_hifloat8(kernels):
    given = EVERY_SHORT.view(np.float16)
    expected = given.astype(np.float32).astype(en_dtypes.hifloat8).astype(np.float32)
    assert_same(narrowed(kernels.half_to_hifloat8, given), "hifloat8", expected)


@pytest.mark.parametrize("name", ["float4_e2m1", "float4_e1m2"])
def test_every_bfloat16_rounds_to_four_bits(kernels, name):
    given = EVERY_SHORT.view(BFLOAT16)
    numbers = np.clip(np.nan_to_num(given.astype(np.float32)), -8, 8)
    expected = numbers.astype(FORMATS[name][0]).astype(np.float32)
    assert_same(narrowed(kernels[f"to_{name}"], given, is_packed=True), name, expected)


def test_a_directed_mode_picks_the_neighbour_on_its_side(kernels):
    given = EVERY_SHORT.view(BFLOAT16)
    grid = np.unique(values_of("float4_e2m1"))
    numbers = np.clip(np.nan_to_num(given.astype(np.float32)), -6, 6)
    codes = narrowed(kernels.floor_float4_e2m1, given, is_packed=True)
    expected = grid[np.searchsorted(grid, numbers, side="right") - 1]
    np.testing.assert_array_equal(values_of("float4_e2m1")[codes], expected)


def test_a_scale_is_the_exponent_of_a_bfloat16(kernels):
    given = EVERY_SHORT.view(BFLOAT16)
    expected = np.where(np.isinf(given.astype(np.float32)), 0xFE, (EVERY_SHORT >> 7) & 0xFF)
    np.testing.assert_array_equal(narrowed(kernels.to_float8_e8m0, given), expected)


def test_hybrid_rounding_holds_the_dropped_bits_against_the_lowest(kernels):
    bits = np.random.default_rng(0).integers(0, 1 << 23, 4096, dtype=np.uint32)
    # From 16 to 32, two bits of the fraction are kept.
    given = (bits + np.float32(16).view(np.uint32)).view(np.float32)
    steps = (bits >> 21) + (((bits >> 7) & 0x3FFF) >= (bits & 0x3FFF))
    codes = narrowed(kernels.hybrid_hifloat8, given)
    np.testing.assert_array_equal(values_of("hifloat8")[codes], 16 + 4 * steps)


def test_python_passes_the_types_and_a_dump_shows_them(foothill, kernels, capfd):
    x, z = np.array([1.5, -448], ml_dtypes.float8_e4m3fn), np.complex64([2 - 1j])
    kernels.show(x, z, 6.0, blocks=1)
    foothill.assert_close(z, [9 + 2j])
    assert not foothill.compare(x, [1.5, -416])
    output = capfd.readouterr().out
    assert "data_type=float8_e4m3fn" in output
    assert "[1.500000, -448.000000]" in output
    with pytest.raises(TypeError, match="float8_e5m2"):
        kernels.show(x.astype(ml_dtypes.float8_e5m2), z, 6.0, blocks=1)
