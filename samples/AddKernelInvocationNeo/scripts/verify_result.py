"""usage: verify_result.py OUTPUT GOLDEN [OPTION...]

The name under which projects of this form keep their comparison. It is `foothill compare`.
"""

import os
import shutil
import sys
from pathlib import Path

# A checkout, or share/foothill in an install.
root = Path(__file__).resolve().parent / "../../.."
foothill = (
    shutil.which("foothill")
    or shutil.which(root / "build/prefix/bin/foothill")
    or shutil.which(root / "../../bin/foothill")
    or sys.exit("error: foothill was not found; source the set_env.sh of an install")
)
arguments = sys.argv[1:]
if not any(word.startswith("--dtype") for word in arguments):
    arguments.append("--dtype=float16")
os.execv(foothill, [foothill, "compare", *arguments])
