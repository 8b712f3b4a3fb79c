"""Our pytorch_npu_helper.hpp, on a built-in operator."""

import subprocess
from pathlib import Path

import pytest
import torch

from foothill.grading.jobs import Options
from foothill.grading.preparation import prepared_tools
from foothill.grading.projects import Project


@pytest.fixture(scope="module")
def helper(tmp_path_factory):
    folder = tmp_path_factory.mktemp("helper")
    source = Path(__file__).with_name("helper.cpp")
    project = Project({source.name: source.read_bytes()}, [], [source.name], [], "helper", ".")
    tools = prepared_tools(Options.soc, False).bindings

    def run(command):
        subprocess.run(command, cwd=folder, check=True)

    run(tools.link_command(project, tools.objects(project, folder, run)))
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return __import__("helper")


@pytest.mark.parametrize("converts_itself", [False, True])
def test_tensors_and_scalars_reach_the_operator(helper, converts_itself):
    whole = torch.rand(3, 8, 16, generator=torch.Generator().manual_seed(0)) + 1

    def operands(tensor):
        return tensor[0].t(), tensor[1].reshape(16, 8), tensor[2].t()

    self, top, bottom = operands(whole)
    found = helper.addcdiv(*operands(whole.npu()), torch.tensor(0.5).npu(), converts_itself)
    torch.testing.assert_close(found.cpu(), self + 0.5 * top / bottom)


def test_lists_keep_their_lengths(helper):
    assert helper.lengths([torch.ones(1, 2, 3, 4).npu()] * 2) == [2, 4, 3, 5]


def test_an_unknown_function_is_named(helper):
    with pytest.raises(RuntimeError, match="aclnnNothingGetWorkspaceSize is neither"):
        helper.missing(torch.ones(1).npu())
