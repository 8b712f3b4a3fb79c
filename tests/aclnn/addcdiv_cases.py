"""Compares Addcdiv with numpy. `addcdiv_test.py` runs this in a process of its own for each chip,
as: addcdiv_cases.py PREFIX KINDS RANDOM_CASES SIZE..."""

import itertools
import sys
from pathlib import Path

import numpy as np
from acl_binding import Acl, Tensor, decode, encode

WIDTH = {"s64": 0, "f16": 1, "bf16": 1, "f32": 2, "f64": 3}


def promote(kinds):
    widest = {kind for kind in kinds if WIDTH[kind] == max(map(WIDTH.get, kinds))}
    return widest.pop() if len(widest) == 1 else "f32"


def rounded(values, kind):
    return decode(encode(values, kind), kind)


def addcdiv(kind, *operands):
    """numpy rounds each step to the type of its arrays, which is float32 for bfloat16."""
    self, top, bottom, value = (rounded(operand, kind) for operand in operands)
    if kind != "s64":
        return rounded(top / bottom * value + self, kind)
    return self + value * np.sign(top) * np.sign(bottom) * (abs(top) // abs(bottom))


def random_tensor(acl, random, kind, shape, strided):
    """Nonzero values. A strided tensor is a slice of a transposed larger one."""
    order = random.permutation(len(shape)) if strided else np.arange(len(shape))
    steps = random.integers(1, 3 if strided else 2, len(shape))
    whole = [shape[axis] * steps[axis] for axis in order]
    lead, count = random.integers(0, 20), int(np.prod(whole))
    size = lead + count + random.integers(0, 2) * 40
    values = random.uniform(1, 50, size) * random.choice([-1, 1], size)
    storage = encode(values, kind)
    view = storage[lead : lead + count].reshape(whole).transpose(np.argsort(order))
    return Tensor(acl, kind, storage, view[(*(slice(None, None, step) for step in steps), ...)])


def compare(acl, random, kinds, shapes, out_kind, strided):
    """Without an `out_kind`, in place."""
    with acl:
        inputs = [
            random_tensor(acl, random, kind, shape, strided and random.random() < 0.5)
            for kind, shape in zip(kinds, shapes, strict=True)
        ]
        kind = promote(kinds)
        value_kind = "s32" if kind == "s64" else random.choice(["f16", "f32", "f64", "s64"])
        value = rounded(random.uniform(-4, 4), value_kind)
        expected = addcdiv(kind, *(tensor.values() for tensor in inputs), value)
        scalar = acl.scalar(value, value_kind)
        if out_kind is None:
            out = inputs[0]
            acl.check(acl.call("aclnnInplaceAddcdiv", *inputs, scalar))
        else:
            out = random_tensor(acl, random, out_kind, np.shape(expected), strided)
            acl.check(acl.call("aclnnAddcdiv", *inputs, scalar, out))
        out.expect(expected)
        for tensor in inputs:
            np.testing.assert_array_equal(tensor.read(), tensor.storage)


def random_case(random, kinds):
    rank = random.integers(0, 9)
    limit = max(2, int((10 ** random.uniform(0, 5)) ** (1 / max(rank, 1))))
    full = random.integers(1, limit + 1, rank)
    shapes = [np.where(random.random(rank) < 0.2, 1, full) for _ in range(3)]
    shapes = [shape[random.integers(rank + 1) * (random.random() < 0.3) :] for shape in shapes]
    chosen = list(random.choice(kinds, 3)) if random.random() < 0.5 else [random.choice(kinds)] * 3
    outs = [kind for kind in kinds if kind != "s64" or promote(chosen) == "s64"]
    if chosen[0] in outs and random.random() < 0.3:
        return chosen, [full, *shapes[1:]], None
    return chosen, shapes, random.choice(outs)


def main(prefix, kind_list, count, *sizes):
    acl, kinds, random = Acl(Path(prefix)), kind_list.split(","), np.random.default_rng(7)
    for size, kind, in_place in itertools.product(sizes, kinds, (False, True)):
        print(size, kind, in_place)
        compare(acl, random, [kind] * 3, [[int(size)]] * 3, None if in_place else kind, False)
    for _ in range(int(count)):
        case = random_case(random, kinds)
        print(*case)
        compare(acl, random, *case, random.random() < 0.6)
    if "bf16" not in kinds:
        with acl:
            x = Tensor.of(acl, [1], "bf16")
            assert acl.call("aclnnInplaceAddcdiv", x, x, x, acl.scalar(1, "f32")) == 161002


if __name__ == "__main__":
    main(*sys.argv[1:])
