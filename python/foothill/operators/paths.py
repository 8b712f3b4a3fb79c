"""Where the install keeps what the tools use."""

from pathlib import Path

from ..toolkit import prefix

PACKAGE = Path(__file__).resolve().parent
TEMPLATES = PACKAGE / "templates"

PREFIX = prefix()
COMPILER = PREFIX / "bin/bisheng"
# operators/tools/main.cpp: the work that needs Foothill's C++ libraries.
NATIVE_TOOL = PREFIX / "libexec/foothill/foothill-operators"
