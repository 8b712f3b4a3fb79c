"""The functions that share a name with C's, through the device's compiler."""

import re
from pathlib import Path

SOURCE = Path(__file__).parent / "names.asc"


def place_of(text: str) -> str:
    lines = SOURCE.read_text().splitlines()
    return f"{SOURCE.name}:{next(n for n, line in enumerate(lines, 1) if text in line)}:"


def test_threads_get_the_devices_functions_and_the_host_its_own(run, tmp_path):
    said = run("bisheng", "--npu-arch=dav-3510", "-Wall", "-Wextra", SOURCE, "-o", "names").stdout
    (warning,) = re.findall(r".*: warning: .*", said)
    assert place_of("// not a thread") in warning
    assert "cannot call the host function 'expf'" in warning

    output = run(tmp_path / "names", check=False).stdout
    assert "threads: 0 0 4 5 7\n" in output
    assert "host: 1 1 0\n" in output
    assert re.search(rf"{place_of('// the store')} error: .*\[gm-out-of-bounds\]", output)
