"""Warp calls in random branches, loops and helpers give what a warp in lock step would.

Each statement below writes itself as C++, and runs itself on all active lanes at once. `exits` has,
by keyword, the lanes that have left early and wait for the others.
"""

import random
import subprocess
from collections import defaultdict

import pytest

THREADS = 45  # a whole warp, and part of one
PROGRAMS = 40
WORD = 0xFFFFFFFF


def mix(x, value):
    mixed = (x * 2654435761 + value + 1) & WORD
    return mixed ^ (mixed >> 15)


def mask_of(lanes):
    return sum(1 << lane for lane in lanes)


def down(lane, delta, width):
    return lane + delta if lane % width + delta < width else lane


def up(lane, delta, width):
    return lane - delta if lane % width >= delta else lane


def xor(lane, delta, width):
    return lane ^ delta if (lane ^ delta) // width <= lane // width else lane


def chosen(lane, delta, width):
    return lane // width * width + delta % width


SHUFFLES = {"asc_shfl_down": down, "asc_shfl_up": up, "asc_shfl_xor": xor, "asc_shfl": chosen}
VOTES = {
    "asc_activemask()": lambda _, lanes: mask_of(lanes),
    "asc_ballot(x & 1)": lambda x, lanes: mask_of(lane for lane in lanes if x[lane] & 1),
    "asc_any(x % 9 == 0)": lambda x, lanes: any(x[lane] % 9 == 0 for lane in lanes),
    "asc_all(x % 9 != 0)": lambda x, lanes: all(x[lane] % 9 != 0 for lane in lanes),
    "asc_reduce_add(x)": lambda x, lanes: sum(x[lane] for lane in lanes) & WORD,
    "asc_reduce_max(x)": lambda x, lanes: max(x[lane] for lane in lanes),
}


class Generator:
    """Each method returns a statement's text, and a function of the lanes that gives those left."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.name = f"program{seed}"
        self.functions = []

    def vote(self, *_):
        text, result = self.random.choice(list(VOTES.items()))

        def run(x, lanes, _):
            value = result(x, lanes)
            for lane in lanes:
                x[lane] = mix(x[lane], value)
            return lanes

        return f"x = mix(x, {text});", run

    def shuffle(self, *_):
        name, source_of = self.random.choice(list(SHUFFLES.items()))
        delta, width = self.random.randrange(20), self.random.choice([2, 8, 32])
        sources = [source_of(lane, delta, width) for lane in range(32)]

        def run(x, lanes, _):
            before = dict(x)
            for lane in lanes:
                if sources[lane] in lanes:
                    x[lane] = mix(x[lane], before[sources[lane]])
            return lanes

        # A value from an inactive lane is dropped, which must draw no finding.
        table = "".join(f"\\{source:03o}" for source in sources)
        return (
            f"{{ const uint32_t other = {name}(x, {delta}, {width});\n"
            f'if ((asc_activemask() >> "{table}"[laneid()]) & 1) x = mix(x, other); }}'
        ), run

    def branch(self, depth, in_loop):
        divisor = self.random.randrange(2, 5)
        then_text, then = self.block(depth + 1, in_loop)
        else_text, otherwise = self.block(depth + 1, in_loop)

        def run(x, lanes, exits):
            taken = {lane for lane in lanes if x[lane] % divisor == 0}
            return then(x, taken, exits) | otherwise(x, lanes - taken, exits)

        return f"if (x % {divisor} == 0) {then_text} else {else_text}", run

    def leave(self, _, in_loop):
        keyword = self.random.choice(["break", "continue", "return"] if in_loop else ["return"])
        before_text, before = self.vote()

        def run(x, lanes, exits):
            leaving = {lane for lane in lanes if x[lane] % 3 == 0}
            if leaving:
                exits[keyword] |= before(x, leaving, exits)
            return lanes - leaving

        return f"if (x % 3 == 0) {{ {before_text} {keyword}; }}", run

    def loop(self, depth, _):
        body_text, body = self.block(depth + 1, True)
        last_text, last = self.vote()
        left = f"left{depth}"
        text, ends_with_a_vote = self.random.choice(
            [
                (f"for (uint32_t {left} = x % 4; {left} != 0; --{left}) {body_text}", False),
                (f"{{ uint32_t {left} = x % 4; while ({left}-- != 0) {body_text} }}", False),
                (
                    f"{{ uint32_t {left} = x % 4; while (true) {{\n"
                    f"if ({left}-- != 0) {{ {body_text} continue; }}\n{last_text}\nbreak; }} }}",
                    True,
                ),
            ]
        )

        def run(x, lanes, exits):
            rounds = {lane: x[lane] % 4 for lane in lanes}
            done = set()
            for index in range(4):
                ending = {lane for lane in lanes if rounds[lane] == index}
                inner = defaultdict(set)
                lanes = body(x, lanes - ending, inner) | inner["continue"]
                if ending and ends_with_a_vote:
                    last(x, ending, exits)
                done |= ending | inner["break"]
                exits["return"] |= inner["return"]
            return done

        return text, run

    def call(self, depth, _):
        # The same helper may be called from two branches, whose lanes must stay apart.
        if not self.functions or self.random.random() < 0.5:
            self.define(depth + 1)
        name, _, body = self.random.choice(self.functions)

        def run(x, lanes, _):
            body(x, lanes, defaultdict(set))
            return lanes

        return f"{name}(x);", run

    def define(self, depth):
        text, body = self.block(depth, False, 4 if depth == 0 else 1)
        name = f"{self.name}_{len(self.functions)}"
        self.functions.append((name, f"__aicore__ void {name}(uint32_t& x) {text}", body))
        return self.functions[-1]

    def block(self, depth, in_loop, least=1):
        kinds = [self.vote, self.shuffle, self.leave]
        if depth < 3:
            kinds += [self.branch, self.loop, self.loop, self.call]
        count = least + self.random.randrange(2)
        statements = [self.random.choice(kinds)(depth, in_loop) for _ in range(count)]

        def run(x, lanes, exits):
            for _, statement in statements:
                lanes = statement(x, lanes, exits) if lanes else lanes
            return lanes

        return "{\n" + "\n".join(text for text, _ in statements) + "\n}", run


SOURCE = """
#include "acl/acl.h"
#include "simt_api/asc_simt.h"

__aicore__ uint32_t mix(uint32_t x, uint32_t value) {{
  const uint32_t mixed = x * 2654435761U + value + 1;
  return mixed ^ (mixed >> 15);
}}
{functions}
__global__ void kernel(uint32_t* results) {{
  uint32_t x = mix(threadIdx.x, blockIdx.x);
  switch (blockIdx.x) {{ {cases} }}
  results[blockIdx.x * blockDim.x + threadIdx.x] = x;
}}
int main() {{
  uint32_t *device, host[{programs} * {threads}];
  aclInit(nullptr);
  aclrtSetDevice(0);
  aclrtMalloc((void**)&device, sizeof host, ACL_MEM_MALLOC_HUGE_FIRST);
  kernel<<<{programs}, {threads}, 0, nullptr>>>(device);
  aclrtSynchronizeDevice();
  aclrtMemcpy(host, sizeof host, device, sizeof host, ACL_MEMCPY_DEVICE_TO_HOST);
  for (const uint32_t result : host) printf("%u\\n", result);
  aclrtFree(device);
}}
"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_warp_calls_agree_with_lock_step(run, tmp_path, level):
    functions, cases, expected = [], [], []
    for seed in range(PROGRAMS):
        generator = Generator(seed)
        name, _, body = generator.define(0)
        functions += [text for _, text, _ in generator.functions]
        cases.append(f"case {seed}: {name}(x); break;")
        for first in range(0, THREADS, 32):
            x = {rank - first: mix(rank, seed) for rank in range(first, min(first + 32, THREADS))}
            body(x, set(x), defaultdict(set))
            expected += [(seed, value) for value in x.values()]
    (tmp_path / "warps.asc").write_text(
        SOURCE.format(
            functions="\n".join(functions),
            cases=" ".join(cases),
            programs=PROGRAMS,
            threads=THREADS,
        )
    )
    run("bisheng", "--enable-simt", "--npu-arch=dav-3510", level, "warps.asc", "-o", "warps")
    result = run("./warps", stderr=subprocess.PIPE)
    assert "warps.asc" not in result.stderr
    seeds = [seed for seed, _ in expected]
    assert list(zip(seeds, map(int, result.stdout.split()), strict=True)) == expected
