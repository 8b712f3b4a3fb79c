"""C++ extensions, and the manual's example."""

import sys

import manual
import pytest
import torch
import torch_npu


@pytest.mark.usefixtures("extension")
def test_a_registered_operator_runs_on_its_tensor_s_device():
    x = torch.rand(128)
    for device in ("npu:0", "npu:3"):
        y = torch.ops.foothill_test.copy(x.to(device) + 1)
        assert (y.device, torch.npu.current_device()) == (torch.device(device), 0)
        assert torch.equal(y.cpu(), x + 1)
    with pytest.raises(NotImplementedError, match="CPU"):
        torch.ops.foothill_test.copy(x)


def test_aclnn_with_a_dropped_workspace(extension):
    x, top, bottom = torch.rand(3, 32, 32) + 1
    got = extension.addcdiv(x.npu(), top.npu().T, bottom[:1].npu())
    torch.testing.assert_close(got.cpu(), x + top.T / bottom[:1])


def test_a_handler_s_failure_is_raised(extension):
    with pytest.raises(RuntimeError, match=r"'Refused' has failed with 100000: aclrtFree"):
        extension.fail()


def test_devices_blobs_and_formats(extension):
    with torch.npu.device(2):
        assert extension.device() == 2
    x = torch.arange(8.0).npu()
    assert extension.columns(x).tolist() == [[1, 3, 5], [2, 4, 6]]
    blocked, sizes = extension.in_blocks(torch.ones(3, 17, 40, dtype=torch.int8).npu())
    assert (torch_npu.get_npu_format(blocked), sizes) == (29, [3, 2, 2, 16, 32])


def test_the_manual_s_example(run, tmp_path):
    (tmp_path / "binding.asc").write_text(*manual.blocks("python.md", "PyTorch", "cpp"))
    run("foothill", "new", "scale.asc")
    run("bash", "-ec", *manual.blocks("python.md", "PyTorch", "sh"))
    script = manual.blocks("python.md", "PyTorch", "python")[0]
    assert "test pass" in run(sys.executable, "-c", script).stdout
