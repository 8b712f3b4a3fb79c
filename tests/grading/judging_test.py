"""The judge's parts: what it takes from a candidate, shrinking, and pass@k."""

import itertools
import pickle
import socket
import types

import pytest
import torch

from foothill.grading.channel import Channel
from foothill.grading.matching import all_close, check_precision
from foothill.grading.shrinking import shrink_module
from foothill.grading.summary import pass_at


def carried(value):
    near, far = (Channel(end.detach(), trusts_peer=False) for end in socket.socketpair())
    near.send(value)
    return far.receive()


@pytest.mark.parametrize("dtype", [torch.bool, torch.bfloat16, torch.int64, torch.complex64])
def test_tensors_arrive_with_their_values_and_dense_strides(dtype):
    whole = torch.arange(24).reshape(2, 3, 4).to(dtype)
    given = [whole, whole.permute(2, 0, 1), whole[:, 1], whole[0, 0, 1], whole[:0], whole[1:]]
    given.append(whole[0, 0].expand(2, 4))
    for sent, got in zip(given, carried(given), strict=True):
        assert got.dtype == dtype
        assert torch.equal(got, sent)
    assert carried(given[1]).stride() == given[1].stride()


def test_the_judge_runs_no_code_of_a_candidates(tmp_path):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    with pytest.raises(pickle.UnpicklingError, match="neither a tensor"):
        carried({"outputs": Touch()})
    assert not (tmp_path / "touched").exists()


def test_each_benchmark_has_its_own_rule():
    one = torch.ones(3)
    assert all_close([one, 2], (one + 1e-4, 2), 1e-4)
    for wrong in (one + 3e-4, one.half(), one[None], one * torch.nan, [one], None):
        assert not all_close(one, wrong, 1e-4)
    assert check_precision(1000 * one, 1000.9 * one, 1e-3, 1e-3)[0]
    assert not check_precision(1000 * one, 1001.1 * one, 1e-3, 1e-3)[0]
    assert not check_precision(one * torch.inf, one * torch.inf, 1e-3, 1e-3)[0]


PRODUCT = """
import torch
class Model(torch.nn.Module):
    def forward(self, a, b): return a @ b
def get_inputs(): return [torch.rand(8192, 1024), torch.rand(1024, 512)]
"""


def load(source):
    module = types.ModuleType("task")
    exec(source, vars(module))
    return module


@pytest.mark.parametrize(
    ("mib", "shapes"),
    [(64, None), (4, [[256, 1024], [1024, 512]]), (0.4, [[64, 256], [256, 256]])],
)
def test_shrinking_takes_rows_first_and_keeps_the_model_valid(mib, shapes):
    source, note = shrink_module(PRODUCT, load, mib * 2**20)
    assert (note is None) == (shapes is None)
    found = [list(each.shape) for each in load(source).get_inputs()]
    assert found == (shapes or [[8192, 1024], [1024, 512]])


def test_a_square_matrix_stays_square():
    source, _ = shrink_module(PRODUCT.replace("512", "1024"), load, 3 * 2**20)
    assert load(source).get_inputs()[1].shape == (512, 512)


def test_pass_at_k_is_the_share_of_draws_with_a_pass():
    for attempts in range(1, 7):
        for passes, k in itertools.product(range(attempts + 1), range(1, attempts + 1)):
            draws = list(itertools.combinations(range(attempts), k))
            share = sum(min(draw) < passes for draw in draws) / len(draws)
            assert pass_at(k, attempts, passes) == pytest.approx(share)
