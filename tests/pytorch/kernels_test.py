"""Kernels on tensors: their findings, their order, and their times."""

import csv
import signal
import subprocess
import sys
from ctypes import c_void_p

import pytest
import torch
import torch_npu

import foothill


@pytest.fixture
def copy(kernels):
    """Launches on the current stream. Afterwards, the device must still work."""

    def launch(x, y, blocks=1, waits=True):
        addresses = [c_void_p(each.data_ptr()) for each in (x, y)]
        kernels.launch_copy(blocks, torch.npu.current_stream(), *addresses, waits)
        return y

    yield launch
    assert launch(ones(), ones() * 0).sum().item() == 64


def ones(count=64):
    return torch.ones(count, device="npu")


@pytest.mark.parametrize(
    "wait",
    [
        lambda _: torch.npu.synchronize(),
        lambda _: torch.npu.current_stream().synchronize(),
        lambda _: torch.npu.current_stream().record_event().synchronize(),
        lambda y: y.cpu(),
        lambda y: y + 1,
    ],
)
def test_an_error_is_raised_at_the_next_wait(copy, wait):
    y = copy(ones(), ones(), waits=False)
    with pytest.raises(RuntimeError, match=r"kernels.asc:\d+:\d+: error: .* \[pipe-hazard\]"):
        wait(y)


def test_a_cpu_tensor_is_a_fault(copy):
    on_host = torch.ones(64)
    with pytest.raises(RuntimeError, match=r"\[host-pointer\]"):
        copy(on_host, ones()).cpu()


def test_overruns_are_forgiven_as_far_as_a_card_pads(copy):
    with foothill.record() as recording:
        copy(ones(128), ones(100), blocks=2)
    assert [each.kind for each in recording.report.findings] == ["gm-padding-access"]
    with pytest.raises(RuntimeError, match=r"\[gm-out-of-bounds\]"):
        copy(ones(192), ones(100), blocks=3).cpu()


@pytest.mark.parametrize("use", [torch.Tensor.cpu, lambda y: y.clone().cpu(), lambda y: y == 1])
def test_a_half_written_output_is_found(copy, use):
    y = copy(ones(), torch.empty(128, device="npu"))
    assert (y[:64] + y[torch.tensor([0])]).tolist() == [2] * 64
    with pytest.raises(RuntimeError, match=r"bytes \[256, 512\) .* \[uninitialized-read\]"):
        (use(y), torch.npu.synchronize())


def test_temporaries_outlive_their_kernels(copy):
    y = ones()
    for _ in range(200):
        y = copy(y, torch.empty_like(y))
    torch.npu.empty_cache()
    assert y.tolist() == [1] * 64


@pytest.mark.parametrize("waits", [True, False])
def test_streams_must_be_ordered(copy, waits):
    side, x, y = torch.npu.Stream(), torch.ones(64).npu(), torch.zeros(64).npu()
    with torch.npu.stream(side):
        assert torch.npu.current_stream() == side != torch.npu.default_stream()
        copy(x, y).record_stream(side)
    if waits:
        torch.npu.current_stream().wait_stream(side)
        assert (y + 1).tolist() == [2] * 64
        return
    with pytest.raises(RuntimeError, match=r"aten::add.*\[missing-stream-sync\]"):
        (y + 1, torch.npu.synchronize())
    torch.npu.synchronize()


def test_events_and_the_profiler_give_the_estimates(copy, tmp_path):
    x, y = ones(64 * 40), ones(64 * 40)
    with foothill.record(estimate=True) as recording:
        copy(x, y, blocks=40)
    microseconds = recording.report.estimate.microseconds

    start, middle, end = (torch.npu.Event(enable_timing=True) for _ in range(3))
    side = torch.npu.Stream()
    start.record()
    copy(x, y, blocks=40)
    middle.record()
    side.wait_event(middle)
    with torch.npu.stream(side):
        copy(x, y, blocks=40)
        end.record()
    times = [1000 * start.elapsed_time(each) for each in (middle, end)]
    assert times == pytest.approx([microseconds, 2 * microseconds])
    assert 0 < (start.record(), x + y, end.record(), start.elapsed_time(end))[-1] < 1e-3

    profiler = torch_npu.profiler
    with profiler.profile(
        activities=[profiler.ProfilerActivity.NPU],
        schedule=profiler.schedule(wait=0, warmup=1, active=2, repeat=1),
        on_trace_ready=profiler.tensorboard_trace_handler(str(tmp_path)),
        experimental_config=profiler._ExperimentalConfig(
            profiler_level=profiler.ProfilerLevel.Level1
        ),
    ) as running:
        for _ in range(5):
            copy(x, y, blocks=40)
            running.step()
    [table] = tmp_path.glob("*_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv")
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert [(row["Step Id"], row["Name"]) for row in rows] == [("1", "copy"), ("2", "copy")]
    assert float(rows[0]["Duration(us)"]) == pytest.approx(microseconds, abs=1e-3)


def test_a_script_lives_through_ctrl_c_and_fails_for_an_error_at_its_end(kernels_library, env):
    script = f"""
import ctypes, torch
kernels, x = ctypes.CDLL({str(kernels_library)!r}), torch.ones(128).npu()
try:
    for _ in range(3):
        kernels.launch_endless(torch.npu.current_stream())
    torch.npu.synchronize()
except KeyboardInterrupt:
    print((x + x).sum().item())
halves = [ctypes.c_void_p(half.data_ptr()) for half in x.chunk(2)]
kernels.launch_copy(1, torch.npu.current_stream(), *halves, False)
"""
    command = ["env", "--default-signal=INT", "FOOTHILL_WATCHDOG=1", sys.executable, "-c", script]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as child:
        assert any("FOOTHILL_WATCHDOG" in line for line in child.stderr)
        child.send_signal(signal.SIGINT)
        output, errors = child.communicate(timeout=60)
    assert (output, child.returncode) == ("256.0\n", 1)
    assert "[pipe-hazard]" in errors
