"""Removes each flag, queue step and barrier from each sample, one at a time.

The brute-force model says which of them the kernel needs, and the checker must catch each of those.
mutator.cpp does the removing at run time, so a sample is built only once.
"""

import re
import shutil
from pathlib import Path

import pytest

# A sample that only calls Matmul has no step of its own.
SAMPLES = sorted(
    script.parent.name
    for script in Path(__file__).parents[2].glob("samples/*/run.sh")
    if any(re.search("EnQue|SetFlag", file.read_text()) for file in script.parent.glob("*.cpp"))
)
MODEL_OBJECTS = "mutator: the model finds a race"
CHECKER_OBJECTS = re.compile(r"error: .* \[(pipe-hazard|core-race)\]")


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_needed_step_is_missed(run, env, prefix, repository, tmp_path, sample):
    folder = tmp_path / "samples" / sample
    products = shutil.ignore_patterns("build", "out", "input", "output")
    shutil.copytree(repository / "samples" / sample, folder, ignore=products)
    (tmp_path / "samples/common").symlink_to(repository / "samples/common")
    run("bash", folder / "run.sh", "-i", prefix)

    env["LD_LIBRARY_PATH"] = f"{folder}/out/lib:{env['LD_LIBRARY_PATH']}"
    # The mutator needs the copy of the library that shows its internals.
    build = prefix.parent
    env["LD_PRELOAD"] = f"{build}/libfoothill.so:{build}/tests/checker/libmutator.so"
    env["FOOTHILL_CHECK"] = "off"
    program = folder / "out/bin/ascendc_kernels_bbit"
    whole = run(program, cwd=folder).stdout
    assert MODEL_OBJECTS not in whole
    assert "too long for the model" not in whole

    needed = []
    for step in re.findall(r"^mutator: step (.*)$", whole, re.M):
        env["REMOVED_STEP"] = step
        mutant = run(program, cwd=folder, check=False)
        if MODEL_OBJECTS in mutant.stdout:
            needed.append(step)
            assert CHECKER_OBJECTS.search(mutant.stdout), f"nothing is reported without {step}"
            assert mutant.returncode != 0
    assert needed, "a kernel that moves data cannot do without every step"
