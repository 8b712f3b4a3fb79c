"""foothill op build and foothill op run: one operator folder, whose own scripts are not run."""

import json
import os
import re
import subprocess
from argparse import Namespace
from pathlib import Path

from .bundle import Bundle, bundle_source
from .common import (
    FAMILIES,
    ToolError,
    chip_of,
    family_of,
    preferred_chip,
    read_source,
    update_file,
)
from .package import make_package, package_name
from .toolchain import Toolchain, check_kernels, generate_api


def files_below(folder: Path, *suffixes: str) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix in suffixes and "tests" not in path.relative_to(folder).parts
    )


class OperatorFolder:
    """The layouts of msopgen and of ops-math: op_host/, op_kernel/, op_api/ and examples/."""

    def __init__(self, options: Namespace) -> None:
        self.root = Path(options.DIR).resolve()
        for part in ("op_host", "op_kernel"):
            if not (self.root / part).is_dir():
                raise ToolError(f"{options.DIR} is not an operator: it has no folder {part}")
        self.out = Path(options.out).resolve() if options.out else self.root / "build_out"
        self.vendor: str = options.vendor or self.preset("vendor_name") or "customize"
        self.api_folders = [self.root / "op_api", self.root / "op_host/op_api"]

        host = [
            path
            for path in files_below(self.root / "op_host", ".cpp", ".cc")
            if self.api_folders[1] not in path.parents
        ]
        families = [
            family
            for path in host
            for family in re.findall(r'AddConfig\(\s*"(\w+)"', read_source(path))
        ]
        soc = options.soc or os.environ.get("FOOTHILL_SOC")
        self.chip = chip_of(soc) if soc else preferred_chip(families)
        self.host_sources = self.for_chip(host)
        if not any("Tiling(" in read_source(path) for path in self.host_sources):
            self.host_sources = host

    def preset(self, name: str) -> str:
        path = self.root / "CMakePresets.json"
        if not path.exists():
            return ""
        try:
            value = json.loads(path.read_bytes())["configurePresets"][0]["cacheVariables"][name]
            return str(value["value"] if isinstance(value, dict) else value)
        except (LookupError, TypeError):
            return ""
        except ValueError as error:
            raise ToolError(f"{path}: {error}") from error

    def for_chip(self, paths: list[Path]) -> list[Path]:
        """Leaves out what is in another architecture's folder."""
        own = FAMILIES[family_of(self.chip)][1]
        return [path for path in paths if not re.fullmatch(rf"(?!{own})arch\d+", path.parent.name)]

    def api_files(self, *suffixes: str) -> list[Path]:
        return [path for folder in self.api_folders for path in files_below(folder, *suffixes)]

    def cmake_text(self) -> str:
        """Its CMakeLists.txt files, without their comments."""
        scripts = (self.root / part / "CMakeLists.txt" for part in (".", "op_host", "op_kernel"))
        return re.sub("#.*", "", "\n".join(read_source(path) for path in scripts if path.exists()))

    def wants_inner_api(self) -> bool:
        return re.search(r"ACLNNTYPE\s+aclnn_inner", self.cmake_text()) is not None

    def kernel_bundle(self) -> Bundle:
        """In ops-math, add_kernel_sources gives a family of chips its own file and options."""
        kernels = self.root / "op_kernel"
        bundle = Bundle(self.chip, files_below(kernels, ".cpp"), [kernels])
        for call in re.findall(r"\badd_kernel_sources\s*\(([^)]*)\)", self.cmake_text()):
            parts = re.split(r"\b(KERNEL_SRC|COMPUTE_UNITS|AUTO_SYNC|OPTIONS)\b", call)
            values = (part.replace('"', " ").split() for part in parts[2::2])
            given = dict(zip(parts[1::2], values, strict=True))
            options = given.get("OPTIONS", [])
            if [word.lower() for word in given.get("AUTO_SYNC", [])] == ["false"]:
                options.append("--cce-auto-sync=off")
            for owner in [f"@{unit}" for unit in given.get("COMPUTE_UNITS", [])] or [""]:
                bundle.sources += [(owner, str(kernels / n)) for n in given.get("KERNEL_SRC", [])]
                bundle.options += [(owner, option) for option in options]
        return bundle

    def include_flags(self) -> list[str]:
        own = [self.root / "op_host", *self.api_folders, self.root / "op_kernel", self.root]
        # In a collection of operators, sources also name headers from the collection's root.
        above = list(self.root.parents)[:3]
        return [f"-I{path}" for path in own] + [f"-idirafter{path}" for path in above]

    def build(self, check: str) -> Path:
        """Returns the tree that the package installs."""
        generated = self.out / "autogen"
        tools = Toolchain(self.out / "objects", [*self.include_flags(), f"-I{generated}"])
        update_file(generated / "kernel_bundle.cpp", bundle_source(self.kernel_bundle()))
        objects = tools.compile_group(self.host_sources, "host")
        sources = [generated / "kernel_bundle.cpp"]
        headers = self.api_files(".h")
        written = self.for_chip(self.api_files(".cpp"))
        inner = self.wants_inner_api()
        if inner or not any(path.name.startswith("aclnn_") for path in written):
            definitions = tools.link_library("libdefinitions.so", objects)
            files = generate_api(definitions, generated, self.chip, inner)
            sources += [path for path in files if path.suffix == ".cpp"]
            headers += [path for path in files if path.suffix == ".h"]
        objects += tools.compile_group(sources, "generated") + tools.compile_group(written, "api")
        library = tools.link_library("libcust_opapi.so", objects)
        if check != "none":
            check_kernels(library, check, self.chip)
        contents = [("op_api/lib", library), *(("op_api/include", path) for path in headers)]
        return make_package(self.out, self.vendor, self.chip, contents)

    def examples(self, wanted: str) -> list[Path]:
        """Those that drive a graph are left out."""
        found = files_below(self.root / "examples", ".cpp")
        found = [path for path in found if "geir" not in path.name and wanted in path.stem]
        if not found:
            raise ToolError(f"{self.root / 'examples'} has no aclnn example to run")
        return self.for_chip(found) or found


def build(options: Namespace) -> None:
    folder = OperatorFolder(options)
    folder.build(options.check)
    print(f"Built {folder.out / package_name()} for {folder.chip}")


def run(options: Namespace) -> None:
    folder = OperatorFolder(options)
    examples = folder.examples(options.example)
    # A launch compiles the kernel, and reports its errors.
    api = folder.build("none") / "op_api"
    tools = Toolchain(folder.out / "examples", ["-g1", f"-I{api}/include"])
    flags = [f"-L{api}/lib", f"-Wl,--disable-new-dtags,-rpath,{api}/lib,--allow-shlib-undefined"]
    flags += ["-Wl,--no-as-needed", "-lcust_opapi", "-Wl,--as-needed", "-lopapi"]
    failed = []
    for source in examples:
        program = tools.link(source.stem, [tools.compile(source, source.stem)], flags)
        environment = {**os.environ, "FOOTHILL_SOC": folder.chip}
        status = subprocess.call([program], cwd=tools.folder, env=environment)
        print(f"{source.stem}: {f'exit status {status}' if status else 'ran'}", flush=True)
        if status != 0:
            failed.append(source.stem)
    if failed:
        raise ToolError(f"these examples failed: {' '.join(failed)}")
