"""A chip belongs to a device."""

import ctypes

from embedding_host import LAUNCHES, Host


def test_a_second_library_leaves_the_device_and_runs_as_it_was_built(python):
    def scenario():
        host = Host()
        first, out = host.start("Ascend910B1")
        second = host.load("Ascend310B4")
        claim = host.claim("", LAUNCHES)
        for kernels in (second, second, first):
            assert host.fills(kernels, out, 6)
            assert host.chip() == "Ascend910B1"
        chips = [result.chip for result in host.results(claim)]
        assert chips == ["Ascend310B4", "Ascend310B4", "Ascend910B1"]

    [warning] = [line for line in python(scenario).splitlines() if "[refused-call]" in line]
    assert "built for an Ascend310B4" in warning
    assert "the device is an Ascend910B1" in warning


def test_each_device_keeps_its_own_until_its_reset(python):
    def scenario():
        def architecture(device):
            value = ctypes.c_int64()
            host.ok(host.acl.aclrtGetDeviceInfo(device, 601, ctypes.byref(value)))
            return value.value

        host = Host()
        _, out = host.start("Ascend910B1")
        host.load("Ascend310B4")
        host.ok(host.acl.aclrtSetDevice(1))
        assert (host.chip(), architecture(0), architecture(1)) == ("Ascend310B4", 2201, 3002)
        host.ok(host.acl.aclrtFree(out))
        host.ok(host.acl.aclrtResetDevice(0))
        host.ok(host.acl.aclrtSetDevice(0))
        assert architecture(0) == 3002

    python(scenario)


def test_the_first_library_decides_for_a_device_that_nobody_has_asked(python):
    def scenario(asks):
        host = Host()
        host.ok(host.acl.aclrtSetDevice(0))
        host.allocate()
        if asks:
            assert host.chip() == "Ascend910B1"
        host.load("Ascend310B4")
        host.load("Ascend910B1")
        print(host.chip())

    assert python(scenario, False) == "Ascend310B4\n"
    assert python(scenario, True) == "Ascend910B1\n"


def test_the_host_chooses_a_chip_between_resets(python):
    def scenario():
        host = Host()
        kernels = host.load("Ascend910B1")
        claim = host.claim("", LAUNCHES)
        for chip in ("Ascend910B3", "Ascend310P3"):
            host.ok(host.set("FOOTHILL_SOC", chip))
            host.ok(host.acl.aclrtSetDevice(0))
            host.ok(host.set("FOOTHILL_SOC", chip))
            assert host.set("FOOTHILL_SOC", "Ascend310B4") == 100000
            assert "reset the device first" in host.error()
            out = host.allocate()
            assert host.fills(kernels, out, 2)
            assert [host.chip()] == [result.chip for result in host.results(claim)] == [chip]
            host.ok(host.acl.aclrtFree(out))
            host.ok(host.acl.aclrtResetDevice(0))

    assert python(scenario) == ""
