"""usage: stage.py CMAKE BUILD_FOLDER SITE_PACKAGES [BUILD_PACKAGE...]

Lays out the files of the wheel: the Python package, and the rest of an install beside it.
python/foothill/toolkit.py reads this layout.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

MANIFEST_VERSION = 1
# Every machine with a C++ compiler has these.
SYSTEM_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+))\.so")
NOTICES_INTRODUCTION = """\
The wheel holds code from the packages below, and this folder their notices. Each line gives a
package, and the source package and version that it was built from. The libraries in lib64/foothill
differ from the distribution's only in their names and search paths, and may be replaced.

"""


def output_of(*command: str | Path) -> str:
    # What a binary finds must not depend on an install that the shell has sourced.
    environment = os.environ | {"LD_LIBRARY_PATH": "", "LC_ALL": "C"}
    return subprocess.check_output(command, text=True, env=environment)


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def is_linked_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF" and path.suffix != ".o"


def take_links(toolkit: Path) -> dict[str, str]:
    """Removes the symbolic links, which a wheel cannot hold. Returns where each one led."""
    links = sorted(path for path in toolkit.rglob("*") if path.is_symlink())
    targets = {str(link.relative_to(toolkit)): str(link.readlink()) for link in links}
    for link in links:
        link.unlink()
    return targets


def bundle_libraries(toolkit: Path) -> list[Path]:
    """Copies in the libraries that another machine may lack, and returns the originals.

    The copies get names of their own. A process loads only one library of a name, and Python or
    PyTorch may bring other versions of these.
    """
    binaries = [path for path in files_under(toolkit) if is_linked_binary(path)]
    outside: dict[str, Path] = {}
    for name, found in re.findall(r"(\S+) => (.+?)(?: \(0x\w+\))?\n", output_of("ldd", *binaries)):
        if found == "not found":
            sys.exit(f"error: the build needs {name}, which the loader does not find; install it")
        if not SYSTEM_LIBRARY.match(Path(name).name) and toolkit not in Path(found).parents:
            outside[name] = Path(found)

    renamed = {name: name.replace(".so", "-foothill.so", 1) for name in outside}
    for name, original in outside.items():
        copy = shutil.copyfile(original, toolkit / "lib64/foothill" / renamed[name])
        output_of("patchelf", "--set-soname", copy.name, copy)
        output_of("patchelf", "--set-rpath", "$ORIGIN", copy)
        binaries.append(copy)
    for binary in binaries:
        needed = output_of("patchelf", "--print-needed", binary).split()
        changes = [("--replace-needed", name, renamed[name]) for name in needed if name in renamed]
        if changes:
            output_of("patchelf", *(word for change in changes for word in change), binary)
    return list(outside.values())


def query_packages(*arguments: str) -> list[str]:
    """The lines that dpkg prints for those of the arguments that it knows."""
    result = subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False)
    return result.stdout.splitlines()


def copy_notices(folder: Path, libraries: Iterable[Path], build_packages: Iterable[str]) -> None:
    """For the libraries that are copied, and those that are compiled or linked in."""
    if not shutil.which("dpkg-query"):
        print("warning: without dpkg, the wheel lacks the notices of the libraries that it holds")
        return
    # dpkg knows a file below either /lib or /usr/lib.
    patterns = [f"*{str(path.resolve()).removeprefix('/usr')}" for path in libraries]
    packages = {line.partition(": ")[0] for line in query_packages("--search", *patterns)}
    packages.update(name for name in build_packages if name.endswith("-dev"))
    form = "--showformat=${Package} ${source:Package} ${source:Version}\n"
    rows = query_packages("--show", form, *sorted(packages))

    folder.mkdir()
    (folder / "README").write_text(NOTICES_INTRODUCTION + "".join(f"{row}\n" for row in rows))
    for package, source, *_ in map(str.split, rows):
        notice = Path("/usr/share/doc", package, "copyright")
        if not notice.exists():
            print(f"warning: {notice} is missing, so the wheel lacks that notice")
            continue
        shutil.copyfile(notice, folder / f"{source}.copyright")
        text = notice.read_bytes()
        for licence in Path("/usr/share/common-licenses").iterdir():
            if re.search(re.escape(bytes(licence)) + rb"(?![\w-]|\.\d)", text):
                shutil.copyfile(licence, folder / licence.name)


def digest_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in files_under(folder):
        digest.update(bytes(path.relative_to(folder)))
        digest.update(path.read_bytes())
    return digest.hexdigest()


def main(cmake: str, build: str, destination: str, *build_packages: str) -> None:
    site_packages = Path(destination).resolve()
    toolkit = site_packages / "foothill_toolkit"
    install = [cmake, "--install", build, "--prefix", str(toolkit)]
    subprocess.run(install, check=True)
    # CMake would keep a file whose time is that of its replacement.
    (toolkit / "libexec/foothill/foothill-rewrite").unlink()
    subprocess.run([*install, "--component", "wheel"], check=True)

    (toolkit / "python/site-packages/foothill").rename(site_packages / "foothill")
    links = take_links(toolkit)
    copy_notices(toolkit / "share/foothill/licenses", bundle_libraries(toolkit), build_packages)
    manifest = {"version": MANIFEST_VERSION, "digest": digest_of(site_packages), "links": links}
    (toolkit / "wheel.json").write_text(json.dumps(manifest, indent=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
