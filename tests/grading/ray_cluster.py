"""Starts a head and a second node, runs a command with `--ray`, and kills a worker meanwhile."""

import fcntl
import os
import secrets
import socket
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

# On the loopback device. Ray would take 127.0.0.1 to mean the machine's outer address.
HEAD, SECOND = "127.0.0.2", "127.0.0.3"
ADDRESS = f"{HEAD}:6379"


def start_node(folder, address, *options):
    """A node cannot see the candidates or the tasks."""
    home = Path(folder, "home")
    home.mkdir(exist_ok=True)
    # Ray asks the clouds' metadata services where it runs, unless this file tells it.
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    cache = os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")
    command = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", Path("inputs").resolve()]
    command += ["ray", "start", f"--node-ip-address={address}", "--disable-usage-stats", *options]
    command += ["--num-cpus=1", f"--memory={4 << 30}", f"--object-store-memory={80 << 20}"]
    environment = os.environ | {"HOME": str(home), "XDG_CACHE_HOME": cache}
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)


def named(prefix):
    processes = psutil.process_iter(["cmdline"])
    return [each for each in processes if prefix in "".join(each.info["cmdline"] or [])[:200]]


def switch_loopback_on():
    set_flags, is_up = 0x8914, 1
    with socket.socket() as control:
        fcntl.ioctl(control, set_flags, struct.pack("16sH22x", b"lo", is_up))


def main():
    switch_loopback_on()
    assert [name for _, name in socket.if_nameindex() if psutil.net_if_stats()[name].isup] == ["lo"]
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    # A socket's path must be short.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        start_node(
            folder,
            HEAD,
            "--head",
            "--port=6379",
            "--include-dashboard=false",
            f"--temp-dir={folder}",
        )
        start_node(folder, SECOND, f"--address={ADDRESS}")
        killed = 0
        with subprocess.Popen([*sys.argv[1:], f"--ray={ADDRESS}"]) as grader:
            while grader.poll() is None and not killed:
                # Its children are the candidate's programs, so it is in the middle of a job.
                for worker in [each for each in named("ray::grade_job") if each.children()][:1]:
                    worker.kill()
                    killed += 1
                time.sleep(0.05)
        nodes = [each for each in psutil.process_iter() if each.name() == "raylet"]
        print(f"{len(nodes)} nodes, {killed} worker killed")
        return grader.returncode


if __name__ == "__main__":
    sys.exit(main())
