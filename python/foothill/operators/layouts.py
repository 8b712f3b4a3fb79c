"""The layouts of operator folders. A class here is all that a layout needs."""

import json
import re
from pathlib import Path

from .chips import series_of
from .cmake_reader import Call, Parent, read_calls
from .collection import Collection, collection_root
from .errors import ToolError
from .files import files_below, normal, read_source
from .kernels import kernels_from_calls
from .layout import Api, Contents, Layout
from .lender import CollectionLender
from .member import Member
from .paths import PREFIX
from .project_options import host_include_folders, kernel_options


def layout_of(folder: Path) -> Layout:
    """Of the layouts that recognise the folder, the one that was defined last."""
    if not folder.is_dir():
        raise ToolError(f"{folder} is not an operator: there is no such folder")
    for kind in reversed(Layout.subclasses):
        layout = kind(folder.resolve())
        if layout.is_recognised():
            return layout
    wanted = " or ".join(dict.fromkeys(kind.requirement for kind in Layout.subclasses))
    raise ToolError(f"{folder} is not an operator: it lacks {wanted}")


class OpsMathOperator(Layout):
    """One operator out of a collection such as ops-math, or from `foothill new --operator`:
    op_host/ and op_kernel/, perhaps with op_api/, examples/ and archNN/ folders."""

    requirement = "the folders op_host and op_kernel"
    # Whether its scripts are a build of their own, which only a real configuration can run through.
    has_own_build = False

    def is_recognised(self) -> bool:
        return (self.root / "op_host").is_dir() and (self.root / "op_kernel").is_dir()

    def compute_units(self) -> list[str]:
        # The chip decides which files are compiled, so the compiled definition cannot be asked.
        texts = map(read_source, self.all_host_sources())
        return [unit for text in texts for unit in re.findall(r'AddConfig\(\s*"(\w+)"', text)]

    def contents(self, chip: str) -> Contents:
        calls = self.build_calls(chip)
        own = [self.root / "op_host", *self.api_folders(), self.root / "op_kernel", self.root]
        # Sources also name headers from the collection's root, as in experimental/math/NAME.
        above = list(self.root.parents)[:3]
        flags = [f"-I{path}" for path in own] + [f"-idirafter{path}" for path in above]
        kernels = kernels_from_calls(self.root / "op_kernel", calls)
        return Contents(self.host_sources(chip), flags, self.api(chip, calls), kernels)

    def examples(self, chip: str, wanted: str) -> list[Path]:
        folders = [self.root / "examples", self.root / "example"]
        found = [path for folder in folders for path in files_below(folder, ".cpp")]
        # Those with "geir" in their names build a graph.
        found = [path for path in found if "geir" not in path.name and wanted in path.stem]
        found = [path for path in found if re.search(r"\bmain\s*\(", read_source(path))]
        return self.for_chip(found, chip) or found

    def build_functions(self) -> list[str]:
        functions = ["add_all_modules_sources", "add_modules_sources", "add_kernel_sources"]
        return [*functions, "add_ops_compile_options"]

    def build_calls(self, chip: str) -> list[Call]:
        """What its scripts ask of the collection's build."""
        variables = {"ASCEND_COMPUTE_UNIT": series_of(chip).name}
        parent = Parent(variables, self.build_functions(), self.has_own_build)
        return read_calls(self.root, [".", "op_host", "op_kernel"], parent)

    @staticmethod
    def for_chip(paths: list[Path], chip: str) -> list[Path]:
        """Leaves out what is in another architecture's folder."""
        own = series_of(chip).source_folder
        return [path for path in paths if not re.fullmatch(rf"(?!{own})arch\d+", path.parent.name)]

    def api_folders(self) -> list[Path]:
        return [self.root / "op_api", self.root / "op_host/op_api"]

    def api_files(self, suffix: str) -> list[Path]:
        return [path for folder in self.api_folders() for path in files_below(folder, suffix)]

    def all_host_sources(self) -> list[Path]:
        sources = files_below(self.root / "op_host", ".cpp", ".cc")
        return [path for path in sources if set(path.parents).isdisjoint(self.api_folders())]

    def host_sources(self, chip: str) -> list[Path]:
        """A project whose only tiling is in another architecture's folder uses it on any chip."""
        own = self.for_chip(self.all_host_sources(), chip)
        has_tiling = any("Tiling(" in read_source(path) for path in own)
        return own if has_tiling else self.all_host_sources()

    def api(self, chip: str, calls: list[Call]) -> Api:
        api = Api("api", self.for_chip(self.api_files(".cpp"), chip), self.api_files(".h"))
        if any(call.values("ACLNNTYPE")[:1] == ["aclnn_inner"] for call in calls):
            api.generated = "inner-api"
        elif any(path.name.startswith("aclnn_") for path in api.sources):
            api.generated = None
        return api


class CannOpsOperator(OpsMathOperator):
    """One operator out of the older collection cann-ops, whose script gives each source to one of
    the collection's targets. A source that it gives to none is not built."""

    uses_standard_headers = True

    def is_recognised(self) -> bool:
        script = self.root / "CMakeLists.txt"
        text = read_source(script) if script.is_file() else ""
        adds_definition = re.search(r"^\s*target_sources\s*\(\s*op_host_aclnn", text, re.MULTILINE)
        return super().is_recognised() and adds_definition is not None

    def build_functions(self) -> list[str]:
        return [*super().build_functions(), "target_sources", "target_include_directories"]

    def contents(self, chip: str) -> Contents:
        calls = self.build_calls(chip)

        def given(function: str, *targets: str) -> list[Path]:
            paths = [
                normal(call.folder / word)
                for call in calls
                if call.function == function and set(call.arguments[:1]) <= set(targets)
                for word in call.arguments[1:]
                if word not in ("PRIVATE", "PUBLIC", "INTERFACE")
            ]
            return list(dict.fromkeys(paths))

        def sources(*targets: str) -> list[Path]:
            paths = given("target_sources", *targets)
            for path in paths:
                if not path.is_file():
                    raise ToolError(f"target_sources names {path}, which is not a file")
            return [path for path in paths if path.suffix in (".cpp", ".cc")]

        plain, inner, other = "op_host_aclnn", "op_host_aclnnInner", "op_host_aclnnExc"
        targets = (plain, inner, other, "optiling", "opsproto")
        api = Api("api" if sources(plain) else "inner-api" if sources(inner) else None)
        api.sources = sources("opapi")
        if api.sources:
            api.headers = sorted((self.root / "op_host").glob("aclnn_*.h"))
        folders = [self.root / "op_host", *given("target_include_directories", *targets, "opapi")]
        folders = [path for path in folders if path.is_relative_to(self.root) and path.is_dir()]
        flags = [f"-I{path}" for path in dict.fromkeys([*folders, PREFIX / "include/cann_ops"])]
        kernels = kernels_from_calls(self.root / "op_kernel", calls)
        return Contents(sources(*targets), flags, api, kernels)


class CollectionOperator(OpsMathOperator):
    """The same folder where it lies in its collection, whose headers and sources it may use."""

    uses_standard_headers = True

    def is_recognised(self) -> bool:
        return super().is_recognised() and collection_root(self.root) is not None

    def contents(self, chip: str) -> Contents:
        member = Member(Collection(collection_root(self.root) or self.root, chip), self.root)
        lender = CollectionLender(member)
        definitions = member.definitions()
        sources = [path for path in member.host_sources() if path not in definitions]
        kernels = lender.kernels(definitions)
        return Contents(sources, lender.flags(member), member.api(), kernels, definitions, lender)

    def examples(self, chip: str, wanted: str) -> list[Path]:
        # The others are parts of a project with scripts of its own.
        found = super().examples(chip, wanted)
        return [path for path in found if path.name.startswith("test_")]


class MsopgenProject(OpsMathOperator):
    """A whole project from `msopgen gen`, which keeps its settings in CMakePresets.json."""

    has_own_build = True

    def is_recognised(self) -> bool:
        return super().is_recognised() and (self.root / "CMakePresets.json").exists()

    def contents(self, chip: str) -> Contents:
        contents = super().contents(chip)
        contents.host_flags += [f"-I{path}" for path in host_include_folders(self.root)]
        contents.kernels.options += kernel_options(self.root)
        return contents

    def vendor(self) -> str:
        path = self.root / "CMakePresets.json"
        try:
            presets = json.loads(path.read_bytes())
            value = presets["configurePresets"][0]["cacheVariables"]["vendor_name"]
            return str(value["value"] if isinstance(value, dict) else value) or super().vendor()
        except (LookupError, TypeError):
            return super().vendor()
        except ValueError as error:
            raise ToolError(f"{path}: {error}") from error
