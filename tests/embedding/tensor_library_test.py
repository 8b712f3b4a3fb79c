"""The calls for test runners and tensor libraries, as a host without torch makes them."""

import ctypes
import os
from ctypes import byref, c_double, c_size_t, c_uint32, c_uint64, c_void_p

import pytest
from embedding_host import ESTIMATES, WORDS, Host

BYTES = 4 * WORDS
WRITES, HAS_GAPS, NEEDS_ALL = 1, 2, 4


class Access(ctypes.Structure):
    _fields_ = (("address", c_void_p), ("bytes", c_size_t), ("flags", c_uint32))


def host_task(host, memory, size, flags, stream=None):
    access = Access(memory, size, flags)
    return host.acl.foothillBeginHostTask(b"work", byref(access), c_size_t(1), stream)


@pytest.mark.parametrize(("takes", "status"), [(True, 0), (False, 1)])
def test_the_shared_claim_gets_the_errors_that_are_left(python, takes, status):
    def scenario(takes):
        host, shared = Host(), c_void_p()
        kernels, out = host.start()
        older = host.claim("misaligned")
        host.ok(host.acl.foothillGetSharedClaim(byref(shared)))
        kernels.launch_fault(out)
        kernels.launch_hazard(1, out)
        host.ok(host.acl.foothillEndTasks())
        host.ok(host.sync())
        assert host.kinds(older) == ["misaligned"]
        assert not takes or host.kinds(shared) == ["pipe-hazard"]
        host.ok(host.acl.aclFinalize())

    output = python(scenario, takes, status=status)
    assert ("[pipe-hazard]" in output, "[leak]" in output) == (not takes, True)


@pytest.mark.parametrize(("other", "strict"), [(0, "on"), (1, "")])
def test_a_test_runner_asks_for_its_own_process(python, other, strict):
    def scenario(other, strict):
        os.environ["FOOTHILL_TEST_PROCESS"] = f"{os.getpid() + other},strict"
        assert Host().get("FOOTHILL_STRICT") == strict

    python(scenario, other, strict)


def test_the_chip_can_be_switched_under_a_device(python):
    def scenario():
        host = Host()
        host.start()
        assert host.acl.foothillSwitchChip(b"Ascend1") == 100000
        for name, chip in ((b"Ascend310P3", "Ascend310P3"), (None, "Ascend910B1")):
            host.ok(host.acl.foothillSwitchChip(name))
            assert host.chip() == chip

    python(scenario)


def test_memory_for_tensors(python):
    def scenario():
        host, memory, types = Host(), c_void_p(), c_uint64()
        kernels, flags = host.start()
        claim = host.claim()
        host.ok(host.acl.foothillAllocate(byref(memory), c_size_t(BYTES + 4), c_size_t(BYTES - 4)))
        kernels.launch_fill(2, memory, 1)
        host.ok(host.sync())
        assert host.kinds(claim) == ["gm-padding-access"]
        host.ok(host.acl.foothillGetUsedTypes(memory, byref(types)))
        assert types.value == 1 << 3  # ACL_INT32

        host.ok(host.acl.foothillRenew(memory))
        host.ok(host_task(host, memory, BYTES, NEEDS_ALL))
        assert (host.kinds(claim), host.words(memory)[0]) == (["uninitialized-read"], 0)
        assert host.acl.foothillRenew(c_void_p(memory.value + 32)) == 107000

        kernels.launch_spin(1, flags, memory, True)
        host.wait_until_begun(flags)
        assert host.acl.foothillRenew(memory) != 0
        host.ok(host.acl.foothillFreeAfterTasks(memory))
        host.words(flags)[0] = 1
        host.ok(host.sync())
        assert host.kinds(claim) == []
        assert host_task(host, memory, BYTES, 0) == 107000
        assert "was freed" in host.error()

    python(scenario)


@pytest.mark.parametrize(("flags", "kinds"), [(0, ["missing-stream-sync"]), (HAS_GAPS, [])])
def test_a_host_task_is_a_task_of_its_stream(python, flags, kinds):
    def scenario(flags, kinds):
        host, other = Host(), c_void_p()
        kernels, out = host.start()
        claim = host.claim()
        host.ok(host.acl.aclrtCreateStream(byref(other)))
        kernels.launch_fill(1, out, 6)
        host.ok(host_task(host, out, BYTES, NEEDS_ALL))
        assert (host.words(out)[0], host.kinds(claim)) == (6, [])
        host.ok(host_task(host, out, BYTES, flags, other))
        assert host.kinds(claim) == kinds

        kernels.launch_fault(out)
        assert host_task(host, out, BYTES, WRITES) == 507035

    python(scenario, flags, kinds)


def test_an_event_has_the_sum_of_the_estimates(python):
    def scenario():
        host, event, time = Host(), c_void_p(), c_double()
        kernels, out = host.start()
        claim = host.claim("", ESTIMATES)
        host.ok(host.acl.aclrtCreateEvent(byref(event)))
        assert host.acl.foothillGetEventEstimate(event, byref(time)) != 0
        for blocks in (1, 8):
            kernels.launch_fill(blocks, out, 1)
        host.ok(host.acl.aclrtRecordEvent(event, None))
        host.ok(host.sync())
        host.ok(host.acl.foothillGetEventEstimate(event, byref(time)))
        assert time.value == sum(each.estimate.microseconds for each in host.results(claim)) > 0

    python(scenario)
