"""The stand-in as a package: its helpers, what it lacks, and how it is installed."""

import importlib
import sys
from pathlib import Path

import pytest
import torch
import torch_npu
from torch_npu.testing import testcase


def test_the_device_s_properties():
    assert torch.npu is torch_npu.npu
    properties = torch.npu.get_device_properties("npu:1")
    assert (properties.name, properties.total_memory) == ("Ascend910B1", 32 << 30)
    assert (properties.cube_core_num, properties.vector_core_num) == (24, 48)
    assert (torch.npu.is_available(), torch.npu.device_count()) == (True, 8)


@pytest.mark.parametrize(
    ("dtype", "wrong", "error", "passes"),
    [
        (torch.float16, 10, 1, True),
        (torch.float16, 11, 1, False),
        (torch.float32, 10_000, 5e-5, True),
        (torch.float32, 2, 2e-4, False),
        (torch.bfloat16, 2, float("nan"), False),
        (torch.float32, 2, float("inf"), False),
        (torch.int32, 2, 1, False),
    ],
)
def test_a_share_of_the_elements_may_differ(dtype, wrong, error, passes):
    expected = torch.ones(10_000, dtype=dtype)
    actual = expected.clone()
    actual[:wrong] += error
    if passes:
        testcase.TestCase().assertRtolEqual(actual.npu(), expected)
    else:
        with pytest.raises(AssertionError, match="index 0: expected 1"):
            testcase.TestCase().assertRtolEqual(actual.npu(), expected)


def test_other_comparisons_of_a_test_case():
    case, x = testcase.TestCase(), torch.ones(2)
    case.assertEqual({"a": [x.npu(), 3]}, {"a": (x + 1e-6, 3)})  # noqa: PT009
    case.assertRtolEqual(x.size(), x.size())
    for check in (case.assertEqual, case.assertRtolEqual):
        for other in (x + 1, x[:1]):
            with pytest.raises(AssertionError):
                check(x.npu(), other)


@pytest.mark.parametrize(
    ("use", "text"),
    [
        (lambda: torch_npu.npu_rms_norm, "npu_rms_norm: it has none of the vendor's fused"),
        (lambda: torch.npu.NPUGraph, "NPUGraph: it captures no graphs"),
        (lambda: importlib.import_module("torchair"), "torchair: it compiles no graphs"),
        (lambda: importlib.import_module("torch_npu.dynamo.torchair"), "compiles no graphs"),
        (
            lambda: torch.distributed.init_process_group(
                "hccl", store=torch.distributed.HashStore(), rank=0, world_size=1
            ),
            "it has no HCCL",
        ),
    ],
)
def test_what_is_out_of_scope_says_so(use, text):
    with pytest.raises((AttributeError, ImportError, NotImplementedError), match=text):
        use()


def test_transfer_to_npu(run):
    script = """
import torch
from torch_npu.contrib import transfer_to_npu
x = torch.ones(2, device=torch.device("cuda:1")) + torch.ones(2).to("cuda:1")
y = torch.nn.Linear(2, 1).cuda()(torch.ones(2).cuda())
event = torch.cuda.Event(enable_timing=True)
event.record()
torch.cuda.synchronize(device="cuda:1")
print(x.device, y.device, y.is_cuda, torch.cuda.is_available(), event.elapsed_time(event))
"""
    assert run(sys.executable, "-c", script).stdout == "npu:1 npu:0 True True 0.0\n"


def test_it_is_installed_only_on_request_and_replaces_nothing(run, env, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "venv")
    [site] = tmp_path.glob("venv/lib/*/site-packages")
    del env["PYTHONPATH"], env["LD_LIBRARY_PATH"]
    env["PATH"] = f"{tmp_path}/venv/bin:{env['PATH']}"
    script = "import ctypes, torch, torch_npu; x = torch.ones(1).npu(); "
    script += "print(x.device, ctypes.CDLL('libfoothill.so').aclrtPeekAtLastError(0))"
    assert (
        "No module named 'torch_npu'"
        in run("python3", "-c", "import torch_npu", check=False).stdout
    )

    run("foothill", "torch", "install")
    assert "npu:0 0" in run("python3", "-c", script).stdout
    for name in ("lib/libtorch_npu.so", "include/third_party/acl/inc/acl/acl.h"):
        assert (site / "torch_npu" / name).is_file()
        assert (Path(torch_npu.__file__).parent / name).is_file()
    run("foothill", "torch", "uninstall")
    assert not list(site.iterdir())

    vendors = site / "torch_npu/__init__.py"
    vendors.parent.mkdir()
    vendors.write_text("# the vendor's\n")
    assert "another torch_npu" in run("foothill", "torch", "install", check=False).stdout
    assert list(site.rglob("*")) == [vendors.parent, vendors]
