"""torch's own operators on the device. Its CPU results are the oracle."""

import copy
import ctypes
import io

import numpy as np
import pytest
import torch
import torch_npu
from torch import nn

import foothill

FUNCTIONS = {
    "broadcast": lambda x: x * x[0] + 2,
    "views": lambda x: x.T.unfold(0, 2, 2).reshape(-1)[::3].clone(),
    "in place": lambda x: x.clone()[1:, ::2].mul_(3).add_(x[0, 0]),
    "enlarged output": lambda x: torch.add(x.detach(), 1, out=x.new_empty(0)) * x.abs(),
    "resize": lambda x: x.detach().clone().resize_(100)[:24] * x.flatten(),
    "indices": lambda x: x[torch.tensor([2, 0])][:, x[0] > 0],
    "lists": lambda x: torch.cat([x, torch.stack(x.unbind())]).sort().values,
    "complex": lambda x: torch.fft.fft(x).conj().imag.clone(),
    "casts": lambda x: x.half().bfloat16().double().sum(0),
    "scalars": lambda x: x * torch.tensor(2.0) + x.max().item(),
    "factories": lambda x: x[torch.tril_indices(2, 2, device=x.device)[0]] @ x.new_ones(6),
    "attention": lambda x: nn.functional.scaled_dot_product_attention(*[x[None]] * 3),
}


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS.keys())
def test_values_and_gradients(function):
    torch.manual_seed(0)
    x = torch.randn(4, 6, requires_grad=True)
    expected, got = function(x), function(x.npu())
    assert got.is_npu
    torch.testing.assert_close(got.cpu(), expected)
    torch.testing.assert_close(*(torch.autograd.grad(y.sum(), x) for y in (got, expected)))


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.Sequential(nn.Conv1d(4, 4, 3), nn.BatchNorm1d(4), nn.MaxPool1d(2)),
        lambda: nn.Sequential(nn.ConvTranspose1d(4, 2, 3), nn.LayerNorm(8), nn.GELU()),
        lambda: nn.LSTM(6, 5),
        lambda: nn.GRU(6, 5, bias=False),
    ],
)
def test_training(make):
    torch.manual_seed(0)
    x, on_host = torch.randn(2, 4, 6), make()
    on_device = copy.deepcopy(on_host)
    optimizers = [torch.optim.SGD(each.parameters(), 0.1, 0.9) for each in (on_host, on_device)]
    for model, data, optimizer in zip(
        (on_host, on_device.npu()), (x, x.npu()), optimizers, strict=True
    ):
        for _ in range(2):
            model(data)[0].square().mean().backward()
            optimizer.step()
    torch.testing.assert_close(on_device.state_dict(), on_host.state_dict(), check_device=False)


def test_operators_work_on_the_device_s_own_bytes():
    x = torch.zeros(1 << 20, device="npu")
    address, before = x.data_ptr(), torch.npu.memory_allocated()
    torch.npu.reset_peak_memory_stats()
    y = x.add_(1) + x
    # The result, with the vendor's padding.
    assert torch.npu.max_memory_allocated() - before == (4 << 20) + 512
    assert (x.data_ptr(), y.data_ptr() % 512, y[5].item()) == (address, 0, 2)
    del y
    assert torch.npu.memory_allocated() == before
    if hasattr(getattr(torch, "accelerator", None), "memory_allocated"):
        assert torch.accelerator.memory_allocated() == before


@pytest.mark.parametrize(
    "mix",
    [
        lambda x: x + torch.ones(2, 2),
        lambda x: torch.ones(2, 2).add_(x),
        lambda x: x @ torch.ones(2, 2),
        lambda x: torch.cat([x, torch.ones(2, 2)]),
        lambda x: nn.Conv1d(2, 2, 1)(x),
        lambda x: x * x.to("npu:1"),
    ],
)
def test_mixed_devices_are_refused(mix):
    with pytest.raises(RuntimeError, match=r"same device|should be the same|on device"):
        mix(torch.ones(2, 2).npu())


def test_bad_devices_and_sizes():
    with pytest.raises(RuntimeError, match="no npu:9; FOOTHILL_DEVICES is 8"):
        torch.ones(1, device="npu:9")
    with pytest.raises(torch.OutOfMemoryError, match="FOOTHILL_MEMORY_MIB"):
        torch.empty(1 << 40, device="npu")
    with pytest.raises(TypeError, match="npu"):
        torch.ones(1).npu().numpy()


def test_random_numbers_have_their_own_seeds():
    torch.manual_seed(1)
    first, on_host = torch.rand(4, device="npu"), torch.rand(4)
    torch.manual_seed(1)
    assert torch.equal(torch.rand(4), on_host)
    with torch.random.fork_rng([0], device_type="npu"):
        assert torch.equal(torch.rand(4, device="npu"), first)
    assert torch.equal(torch.rand(4, device="npu"), first)
    assert not torch.equal(torch.rand(4, device="npu"), first)
    own = torch.Generator("npu").manual_seed(1)
    assert torch.equal(torch.rand(4, device="npu", generator=own), first)


def test_random_numbers_may_be_integers():
    assert torch.rand(8, device="npu", dtype=torch.int32).tolist() == [0] * 8
    drawn = torch.empty(200, device="npu", dtype=torch.int64).uniform_(3, 6)
    assert set(drawn.tolist()) == {3, 4, 5}
    assert {-1, 0, 1} <= set(torch.randn(200, device="npu", dtype=torch.int32).tolist())


def test_autocast():
    x = torch.ones(2, 2).npu()
    with torch.autocast("npu", dtype=torch.bfloat16):
        product = x @ x
        assert [product.dtype, product.softmax(0).dtype] == [torch.bfloat16, torch.float32]


def test_saving_and_pinning():
    x = torch.arange(4.0).pin_memory()
    assert (x.is_pinned(), torch.ones(1).is_pinned()) == (True, False)
    file = io.BytesIO()
    torch.save(x.to("npu:1", non_blocking=True), file)
    loaded = torch.load(io.BytesIO(file.getvalue()), weights_only=True)
    assert (str(loaded.device), loaded.tolist()) == ("npu:1", [0, 1, 2, 3])


def test_fractal_nz_reorders_the_bytes_and_keeps_the_values():
    plain = torch.arange(20 * 40, dtype=torch.float16).reshape(20, 40)
    blocked = torch_npu.npu_format_cast(plain.npu(), 29)
    assert torch_npu.get_npu_format(blocked) == 29
    blocked[3] += 1
    plain[3] += 1
    assert torch.equal((blocked * 1).cpu(), plain)
    assert torch.equal(torch_npu.npu_format_cast(blocked, 2).cpu(), plain)

    expected = np.zeros((3, 2, 16, 16), np.float16)
    for row, column in np.ndindex(20, 40):
        expected[column // 16, row // 16, row % 16, column % 16] = plain[row, column]
    stored = ctypes.string_at(blocked.data_ptr(), expected.nbytes)
    assert stored == expected.tobytes()
    with pytest.raises(NotImplementedError, match="lacks the format 3"):
        torch_npu.npu_format_cast(blocked, 3)


def test_the_foothill_package_takes_tensors(repository):
    kernel = foothill.load_kernels(repository / "tests/python/kernels.asc")["typed<bfloat16_t>"]
    for device in ("cpu", "npu"):
        x, y = torch.rand(2, 64, device=device).bfloat16()
        kernel(x, foothill.out(y), blocks=1)
        assert torch.equal(x, y)
        foothill.assert_close(y, x)
        with pytest.raises(ValueError, match="strided"):
            kernel(x[::2], y, blocks=1)
        with pytest.raises(TypeError, match="float16"):
            kernel(x.half(), y, blocks=1)
