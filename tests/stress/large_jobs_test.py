"""Large jobs give the right result, which the program checks, in bounded memory."""

import re

import pytest

slow = pytest.mark.slow
MIB = 1024


@pytest.fixture
def grows(run, env, program):
    """The KiB by which a case raises the peak of resident memory, once its buffers are filled."""
    del env["MALLOC_PERTURB_"]  # it would touch memory that is only reserved

    def measure(*case):
        return int(re.fullmatch(r"grew (\d+) KiB\n", run(program, *case).stdout)[1])

    return measure


@pytest.mark.parametrize(
    ("case", "size"),
    [
        ("tiles", 80_000),
        ("barriers", 2_560),
        ("blocks", 65_535),
        pytest.param("tiles", 800_000, marks=slow),
        pytest.param("barriers", 25_600, marks=slow),
    ],
)
def test_ten_times_the_work_takes_at_most_ten_times_the_memory(grows, case, size):
    # The allowance is for two threads' heaps, each of which may end in a huge page.
    assert grows(case, size) <= 10 * grows(case, size // 10) + 4 * MIB


@pytest.mark.parametrize("blocks", [5000, pytest.param(65_535, marks=slow)])
def test_blocks_that_each_know_of_all_before_them_share_that_knowledge(grows, env, blocks):
    env["FOOTHILL_THREADS"] = "1"  # so that none waits
    assert grows("relay", blocks) < 8 * blocks


@pytest.mark.parametrize("launches", [200_000, pytest.param(1_000_000, marks=slow)])
def test_launches_take_no_more_memory_than_a_full_queue(grows, launches):
    assert grows("launches", launches) < 80 * MIB


@pytest.mark.parametrize("streams", [1000, pytest.param(10_000, marks=slow)])
def test_many_streams_run_kernels_with_barriers(grows, env, streams):
    env["FOOTHILL_SUPPRESS"] = "refused-call"  # a card has room for 1,984
    assert grows("streams", streams) < 256 * MIB


def test_streams_that_each_fill_the_chip_take_turns(grows):
    assert grows("crowd", 64) < 512 * MIB


def test_a_tile_beyond_any_32_bit_index_costs_only_what_it_touches(grows):
    assert grows("far-tile") < 16 * MIB


@slow
def test_every_element_of_5_gib(grows):
    assert grows("tiles", 5 << 20) < 256 * MIB


@pytest.mark.parametrize(
    ("setting", "case", "reason"),
    [
        ({}, ["blocks", 65_536], "blockDim is 65536, which is outside 1 to 65535"),
        ({"FOOTHILL_MEMORY_MIB": "4096"}, ["far-tile"], "of 4096 MiB (FOOTHILL_MEMORY_MIB)"),
        ({"FOOTHILL_THREADS": "1025"}, ["tiles", 8], "FOOTHILL_THREADS: '1025' is not"),
    ],
)
def test_a_job_past_a_limit_is_refused(run, env, program, setting, case, reason):
    env.update(setting)
    result = run(program, *case, check=False)
    assert reason in result.stdout
    assert result.returncode > 0


def test_the_most_threads(run, env, program):
    env["FOOTHILL_THREADS"] = "1024"
    run(program, "blocks", 4096)


def test_a_host_with_no_room_for_the_cores_says_so(run, program):
    result = run("bash", "-c", 'ulimit -v 2000000 && exec "$0" crowd 1', program, check=False)
    assert "the host has no memory left for the kernel's cores" in result.stdout
    assert result.returncode > 0
