"""Calling an operator's folder on arrays."""

import shutil
import subprocess

import numpy as np
import pytest


@pytest.fixture(scope="module")
def folder(tmp_path_factory, prefix):
    path = tmp_path_factory.mktemp("operator") / "axpy"
    subprocess.run([prefix / "bin/foothill", "new", "--operator", path], check=True)
    return path


def test_the_scaffold_s_own_test_passes(python, folder):
    assert "6 passed" in python("-m", "pytest", cwd=folder).stdout


def test_each_folder_runs_its_own_operator(foothill, folder, tmp_path):
    other = shutil.copytree(folder, tmp_path / "other")
    tiling = other / "op_host/axpy_custom.cpp"
    tiling.write_text(tiling.read_text().replace("plan->scale = *", "plan->scale = -*"))
    plus, minus = foothill.load_operator(folder), foothill.load_operator(other)
    x = np.arange(10, dtype=np.float32)
    z = np.empty_like(x)
    for operator, factor in ((plus, 4), (minus, -2)):
        operator.aclnnAxpyCustom(x, x, scale=3, out=foothill.out(z))
        assert np.array_equal(z, factor * x)

    with pytest.raises(foothill.AclError, match=r"does not declare .* DT_INT32") as caught:
        plus.aclnnAxpyCustom(x.astype(np.int32), x, 1, z)
    assert caught.value.code == 161002
    with pytest.raises(TypeError, match=r"aclnnAxpyCustom\(x, y, scale, out\): missing .*'out'"):
        plus.aclnnAxpyCustom(x, x, 1)

    tiling.write_text("mistake")
    with pytest.raises(foothill.CompileError, match=r"axpy_custom.cpp:1:1: error"):
        foothill.load_operator(other)
    with pytest.raises(foothill.Error, match="is not an operator"):
        foothill.load_operator(tmp_path)


def test_every_kind_of_parameter(foothill, repository):
    operator = foothill.load_operator(repository / "tests/python/every_parameter")
    seen = np.zeros(8, np.float32)
    parts = [np.ones(3, np.float32), np.ones((2, 2), np.float32)]
    operator.aclnnEvery(parts, None, 2.5, [4, 5], [0.5], [True, False, True], "word", -7, seen)
    assert seen.tolist() == [7, 0, 2.5, 9, 0.5, 2, 4, -7]
