"""The `foothill` command that a wheel puts on PATH. It becomes the install's program."""

import os
import signal
import sys

from .toolkit import ToolkitError, prefix, search_path


def main() -> None:
    try:
        program = prefix() / "bin/foothill"
    except ToolkitError as error:
        sys.exit(f"foothill: error: {error}")
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execve(program, [str(program), *sys.argv[1:]], os.environ | {"PATH": search_path()})
    except OSError as error:
        sys.exit(
            f"foothill: error: cannot run {program}: {error.strerror}; "
            "install the wheel again, with pip's --force-reinstall"
        )
