"""Kernels that never end, throw or overflow, and programs that leave early."""

import re
import signal
import subprocess

import pytest

slow = pytest.mark.slow
FAULT = 507035
TIMEOUT = 507034
NOTICE = "kernel 'wrongKernel' has run for 1 s without ending a block, and goes on"


@pytest.fixture
def start(env, program):
    """Starts a case, and returns once the watchdog has noticed that it does not end."""
    processes = []

    def start_case(*case, notice=NOTICE):
        process = subprocess.Popen(
            [program, *case],
            env=env | {"FOOTHILL_WATCHDOG": "1", "FOOTHILL_TIMEOUT": "60"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            # A shell ignores Ctrl-C in what it runs in the background.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        assert notice in process.stdout.readline()
        return process

    yield start_case
    for process in processes:
        with process:
            process.kill()


def assert_places(report, line_of, loop):
    assert f"{line_of(loop)} note: block 2 runs here" in report
    assert re.search(f"{line_of('waits')} note: block 0 and . more wait in 'SyncAll'", report)


@pytest.mark.parametrize(
    ("loop", "flags"),
    [
        ("writes", "-g"),
        ("computes", "-g"),
        *(pytest.param(loop, "-g", marks=slow) for loop in ["counts", "polls"]),
        *(pytest.param(loop, "-g -O2", marks=slow) for loop in ["counts", "writes", "computes"]),
    ],
)
def test_the_time_limit_stops_an_endless_loop(run, env, build, line_of, loop, flags):
    env.update(FOOTHILL_TIMEOUT="1", FOOTHILL_THREADS="1")
    result = run(build(env, flags=flags), "mistakes", loop, check=False)
    assert "error: the kernel has run for 1 s without ending a block [runaway]" in result.stdout
    assert_places(result.stdout, line_of, loop)
    assert f"{loop}: status {TIMEOUT}\ngrew" in result.stdout
    assert result.returncode == 1


def test_the_heap_limit_stops_a_loop_that_fills_the_checkers_records(run, env, program):
    env["FOOTHILL_HEAP_MIB"] = "1"
    result = run(program, "mistakes", "meets", check=False)
    assert "error: the heap has grown by 1 MiB while the kernel runs [runaway]" in result.stdout
    assert f"meets: status {TIMEOUT}\ngrew" in result.stdout


def test_a_fault_ends_a_launch_whose_other_block_is_endless(run, program):
    assert f"status {FAULT}\ngrew" in run(program, "mistakes", "faults-late", check=False).stdout


@pytest.mark.parametrize(("loop", "sent"), [("counts", signal.SIGINT), ("polls", signal.SIGTERM)])
def test_a_signal_says_where_each_block_is_and_then_ends_the_process(start, line_of, loop, sent):
    process = start("mistakes", loop)
    process.send_signal(sent)
    notice, report = process.stdout.read().split("error: the kernel was interrupted [runaway]")
    assert_places(notice, line_of, loop)
    assert_places(report, line_of, loop)
    assert "about to go wrong" in notice
    assert "status" not in report
    assert process.wait() == -sent


def test_a_program_that_handles_ctrl_c_loses_its_kernel_at_the_second(start):
    process = start("with-handler", "counts")
    process.send_signal(signal.SIGINT)
    assert any("a second Ctrl-C stops it" in line for line in process.stdout)
    process.send_signal(signal.SIGINT)
    output = process.stdout.read()
    assert f"counts: status {TIMEOUT}\ngrew" in output
    assert "the handler ran 2 times" in output


@slow
def test_ctrl_c_ends_a_kernel_that_cannot_be_stopped(start):
    process = start("mistakes", "sleeps")
    assert "asleep\n" in process.stdout
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == -signal.SIGINT


@pytest.mark.parametrize(
    ("mistake", "message", "kernel"),
    [
        ("throws", "threw an exception: no such tile", "'wrongKernel', block 2"),
        ("throws-int", "threw an exception of an unknown type", "'wrongKernel', block 2"),
        ("recurses", "overflows its stack", "'wrongKernel', block 2"),
        ("recurses-through-api", "overflows its stack", "'wrongKernel', block 2"),
        ("recurses-through-barriers", "overflows its stack", "'descendingKernel'"),
        ("huge-array", "overflows its stack", "'wrongKernel', block 2"),
    ],
)
def test_a_wrong_kernel_is_named_and_the_next_one_works(run, program, mistake, message, kernel):
    result = run(program, "mistakes", mistake, check=False)
    assert re.search(rf"kernels.asc:\d+: error: the kernel {message}", result.stdout)
    assert f"in kernel {kernel}" in result.stdout
    assert f"{mistake}: status {FAULT}\ngrew" in result.stdout
    assert result.returncode == 1


def test_each_core_has_its_own_exceptions(run, env, program):
    env["FOOTHILL_THREADS"] = "1"
    assert "catches: status 0" in run(program, "mistakes", "catches").stdout
    assert f"status {FAULT}\ngrew" in run(program, "mistakes", "faults", check=False).stdout


def test_a_wait_for_a_stream_that_stands_still_is_told_of_and_goes_on(start):
    process = start("standstill", notice="the host has waited 1 s for stream")
    assert "waits for an event or a notify" in process.stdout.readline()
    assert process.communicate("release\n", timeout=30)[0] == ""
    assert process.returncode == 0


@pytest.mark.parametrize("profile", ["off", "."])
def test_leaving_main_runs_what_is_queued(run, env, program, profile):
    env["FOOTHILL_PROFILE"] = profile
    printed = re.findall(r"\[AIV Block 0/1\] (\d+)", run(program, "leave", 200).stdout)
    assert sorted(map(int, printed)) == list(range(200))


def test_a_static_destructor_can_still_run_kernels(run, program):
    assert run(program, "destructor").stdout.count("grew") == 2


@slow
def test_leaving_main_gives_up_on_endless_kernels(run, program):
    output = run(program, "leave-endless", timeout=90).stdout
    assert output.count("has not ended after 30 s") == 1
