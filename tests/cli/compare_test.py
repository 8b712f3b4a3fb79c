import io
import sys

import ml_dtypes
import numpy as np
import pytest

SPECIAL = np.array([0, 1, 1000, np.nan, np.inf], np.float16)
GOLDEN = np.random.default_rng(0).uniform(1, 100, (8, 256)).astype(np.float16)


@pytest.fixture
def compare(run, tmp_path):
    """An array is written raw, and bytes as a .npy file."""

    def compare_files(output, golden, *options):
        names = []
        for stem, content in (("z", output), ("golden", golden)):
            is_npy = isinstance(content, bytes)
            names.append(f"{stem}.npy" if is_npy else f"{stem}.bin")
            (tmp_path / names[-1]).write_bytes(content if is_npy else content.tobytes())
        result = run("foothill", "compare", *names, *options, check=False)
        assert result.returncode == (0 if result.stdout.endswith("test pass\n") else 1)
        return result.stdout

    return compare_files


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def changed(where, change):
    flat = GOLDEN.flatten()
    flat[where] = change(flat[where])
    return flat


@pytest.mark.parametrize(
    ("index", "value", "options", "expected"),
    [
        (0, 0, [], "test pass"),
        (0, -0.0, [], "only the signs of zeros"),
        (0, -0.0, ["--atol=1e-9"], "test pass"),
        (2, 1000.5, [], "index 2: expected 1000, got 1000.5"),
        (2, 1000.5, [], "error ratio: 0.2000 (1 of 5 differ)"),
        (2, 1000.5, ["--rtol=1e-3"], "test pass"),
        (2, 1000.5, ["--rtol=1e-3"], "not equal, but within the tolerance: 1\n"),
        (0, 0.01, ["--rtol=1e-3"], "test failed"),
        (0, 0.01, ["--atol=0.1"], "test pass"),
        (1, np.nan, ["--atol=0.1"], "1 of the differences involve a NaN"),
        (3, -np.nan, ["--atol=0.1"], "test pass"),
        (3, 1, ["--atol=0.1"], "test failed"),
        (4, -np.inf, ["--rtol=0.1"], "test failed"),
    ],
)
def test_verdicts(compare, index, value, options, expected):
    output = SPECIAL.copy()
    output[index] = value
    assert expected in compare(output, SPECIAL, "--dtype=half", *options)


def test_each_worst_error_has_its_own_element(compare):
    tiny = 2.0**-24
    golden = np.array([1000, 2**-10, -tiny], np.float16)
    output = np.array([1002, 2**-8, 2**-13], np.float16)
    report = compare(output[:2], golden[:2], "--dtype=float16")
    assert "worst absolute error 2, at index 0" in report
    assert "worst relative error 3, at index 1" in report
    # One step up to zero, 1,024 subnormals and one binade.
    assert "worst ULP error 2049, at index 2" in compare(output, golden, "--dtype=float16")


@pytest.mark.parametrize("dtype", ["f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"])
def test_every_type_is_shown_exactly(compare, dtype):
    limits = np.finfo(dtype) if dtype[0] == "f" else np.iinfo(dtype)
    output, golden = np.array([limits.min], dtype), np.array([limits.max], dtype)
    report = compare(output, golden, f"--dtype={np.dtype(dtype).name}")
    assert f"expected {golden[0]!s}, got {output[0]!s}\n" in report


def test_a_tolerance_sees_the_last_bit_of_a_large_integer(compare):
    golden = np.array([2**62], np.int64)
    assert "test failed" in compare(golden + 1, golden, "--dtype=int64", "--atol=0.5")


@pytest.mark.parametrize("stored", ["u2", "V2"])
def test_bfloat16_is_the_top_half_of_a_float(compare, stored):
    one, two = np.array([0x3F80], np.uint16), np.array([0x4000], np.uint16)
    assert "expected 1, got 2\n" in compare(two, npy(one.view(stored)), "--dtype=bf16")


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (GOLDEN * 0, "the output is all zeros"),
        (changed(np.s_[-5:], lambda x: 0 * x), "the last 5 of 2048 elements (10 bytes)"),
        (changed(np.s_[-5:], lambda x: 0 * x), "every wrong value is zero"),
        (changed(np.s_[768:1024], np.sqrt), "the slice of block 3, if 8 blocks"),
        (changed(np.s_[768:1024], np.sqrt), "lies in [3:4, :]"),
        (changed(np.s_[100:130], np.sqrt), "only elements 100 to 129 differ\n"),
        (changed(np.s_[3::16], np.sqrt), "one element in every 16 differs, from index 3 to 2035"),
        (changed(np.arange(2048) % 256 >= 240, np.sqrt), "elements 240 to 255 of every 256"),
        (
            changed((np.arange(2048) % 300 >= 284) | (np.arange(2048) >= 2032), np.sqrt),
            "elements 284 to 299 of every 300 differ, from index 284 to 1799; and the last 16\n",
        ),
        (changed(np.s_[:], lambda x: np.roll(x, -16)), "expected at index + 16"),
        (changed(np.s_[:], lambda x: np.roll(x, 3)), "expected at index - 3"),
        (changed(np.s_[:], lambda x: np.nextafter(x, 2 * x)), "as small as those of rounding"),
        (changed([300], np.sqrt), "index 300 [1, 44]: "),
        (GOLDEN * 2, "about 2 times"),
        (GOLDEN.T, "the transpose"),
    ],
)
def test_patterns(compare, output, expected):
    assert expected in compare(output, npy(GOLDEN))


@pytest.mark.parametrize("share", [0.005, 0.1, 0.5])
def test_scattered_errors_have_no_pattern(compare, share):
    where = np.random.default_rng(1).random(GOLDEN.size) < share
    assert "pattern" not in compare(changed(where, np.sqrt), GOLDEN, "--dtype=float16")


@pytest.mark.parametrize(
    ("dtype", "codes", "report"),
    [
        ("float8_e4m3fn", (0x7E, 0x7C), "ULP error 2, at index 0: expected 384, got 448"),
        ("hifloat8", (0x18, 0x09), "ULP error 9, at index 0: expected 1.125, got 0.5"),
        ("fp4x2_e2m1_t", (0x70, 0xF0), "index 1: expected -6, got 6"),
        ("int4", (0x08, 0x07), "absolute error 15, at index 0: expected 7, got -8"),
    ],
)
def test_narrow_types_are_shown_by_their_values(compare, dtype, codes, report):
    output, golden = np.uint8(codes).reshape(2, 1)
    assert report in compare(output, golden, f"--dtype={dtype}")


def test_a_npy_file_has_a_byte_for_each_narrow_value(compare):
    golden = npy(np.array([1, -6], ml_dtypes.float4_e2m1fn))
    assert "test pass" in compare(np.uint8([0xF2]), golden, "--dtype=float4_e2m1fn")


def test_a_complex_number_is_compared_by_its_parts(compare):
    golden = np.asfortranarray(np.complex64([[1, 2j], [3, 4 + 5j]]))
    assert "index 7 [1, 1, 1]: expected 5, got 0" in compare(
        np.where(golden == 4 + 5j, np.complex64(4), golden).copy("C"), npy(golden)
    )


CUBE = np.arange(24, dtype=np.float32).reshape(2, 3, 4)


@pytest.mark.parametrize(
    "golden",
    [
        npy(CUBE),
        npy(CUBE, (2, 0)),
        npy(CUBE, (3, 0)),
        npy(CUBE.astype(">f4")),
        npy(np.asfortranarray(CUBE)),
        npy(np.asfortranarray(CUBE.astype(">f4")), (2, 0)),
        npy(CUBE).replace(b"'", b'"'),
    ],
    ids=["plain", "v2", "v3", "big-endian", "fortran", "all", "quotes"],
)
def test_forms_of_npy(compare, golden):
    output = CUBE.copy()
    output[1, 0, 2] = -1
    report = compare(output, golden)
    assert "index 14 [1, 0, 2]: expected 14, got -1\n" in report
    assert "(1 of 24 differ)" in report


def test_a_scalar_is_one_value(compare):
    assert "(0 of 1 differ)" in compare(np.int32([7]), npy(np.array(7, np.int32)))


BAD_INPUTS = {
    "raw files need --dtype": (CUBE, CUBE),
    "unknown dtype 'real'; the valid ones are float16": (CUBE, CUBE, "--dtype=real"),
    "z.bin has 12 float32 values, but golden.npy has 24; the shorter": (CUBE[0], npy(CUBE)),
    "written with another type": (CUBE.astype("f2"), npy(CUBE)),
    "z.bin has 3 bytes, which is no whole number": (np.int8([1, 2, 3]), npy(CUBE)),
    "z.bin holds no values": (CUBE[:0], CUBE[:0], "--dtype=float32"),
    "golden.npy holds float32, but --dtype says int32": (CUBE, npy(CUBE), "--dtype=int32"),
    "z.npy holds float64, but golden.npy holds float32": (npy(CUBE.astype("f8")), npy(CUBE)),
    "z.npy has the shape (4, 3, 2), but": (npy(CUBE.T), npy(CUBE)),
    "--shape 5x5 has 25 elements": (CUBE, npy(CUBE), "--shape=5x5"),
    "'2,-1' is no shape": (CUBE, npy(CUBE), "--shape=2,-1"),
    "-1 is no tolerance": (CUBE, npy(CUBE), "--atol=-1"),
    "has 95 bytes of data, but its header promises 24": (CUBE, npy(CUBE)[:-1]),
    "ends inside its header": (CUBE, npy(CUBE)[:40]),
    "lacks the header": (CUBE, CUBE.tobytes()),
    "version 9": (CUBE, npy(CUBE).replace(b"NUMPY\1", b"NUMPY\11")),
    "numpy's type 'c16'": (CUBE, npy(CUBE.astype("c16"))),
    "holds records": (CUBE, npy(np.zeros(3, [("a", "f4")]))),
    "add --dtype bfloat16": (CUBE, npy(np.zeros(3, "V2"))),
}


@pytest.mark.parametrize("message", BAD_INPUTS)
def test_bad_input_is_named(compare, message):
    assert message in compare(*BAD_INPUTS[message])


@pytest.mark.parametrize("name", ["z.txt", "z.CSV", "z.npz"])
def test_other_formats_are_not_read_as_raw_values(run, tmp_path, name):
    (tmp_path / name).write_text("1.0\n2.0\n")
    result = run("foothill", "compare", name, name, "--dtype=float32", check=False)
    assert result.returncode == 1
    assert f"{name} is named as " in result.stdout


def test_a_missing_file_is_named(run):
    assert "'z.bin'" in run("foothill", "compare", "z.bin", "g.bin", check=False).stdout


def test_the_sample_script_finds_the_command(run, env, prefix, tmp_path):
    env["PATH"] = "/usr/bin:/bin"
    SPECIAL.tofile(tmp_path / "z.bin")
    script = prefix / "samples/AddKernelInvocationNeo/scripts/verify_result.py"
    assert "(0 of 5 differ)" in run(sys.executable, script, "z.bin", "z.bin").stdout
