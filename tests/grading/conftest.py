"""This suite runs under `scripts/torch.sh` and `foothill env`."""

import answers
import pytest

from foothill.grading.confinement import why_unconfined


@pytest.fixture(scope="session")
def tasks(tmp_path_factory):
    return answers.write(tmp_path_factory.mktemp("tasks"), {"math/scale.py": answers.TASK})


@pytest.fixture
def bubblewrap():
    if reason := why_unconfined():
        pytest.skip(reason)
