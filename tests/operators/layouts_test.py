"""What the layouts make of a folder and of its CMake scripts."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

LISTING = """
import json, sys
from pathlib import Path
from foothill.operators.layouts import layout_of
root = Path(sys.argv[1]).resolve()
contents = layout_of(root).contents(sys.argv[2])
kernels = contents.kernels
print(json.dumps({
    "api": contents.api.generated,
    "named": [[scope.series, str(path.relative_to(root))]
              for scope, path in kernels.sources if not scope.kernel_file],
    "options": [[s.series, text.replace(str(root), "ROOT")] for s, text in kernels.options],
}))
"""


@pytest.fixture
def python(run, env, prefix):
    env["PYTHONPATH"] = str(prefix / "python/site-packages")
    return lambda *arguments, **options: run(sys.executable, "-B", *arguments, **options)


@pytest.fixture
def read(python, tmp_path):
    """Gives the layout's reading of a folder with these files, and what was printed before it."""

    def read_folder(files, chip="Ascend910B1"):
        root = tmp_path / "my; [op]"
        for name, text in {"op_host/a.cpp": "", "op_kernel/a.cpp": "", **files}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        *messages, listing = python("-c", LISTING, root, chip).stdout.splitlines()
        return json.loads(listing), "\n".join(messages)

    return read_folder


def test_scripts_are_evaluated_as_cmake_does(read):
    top = """
        project(op CXX)
        find_package(Absent REQUIRED)
        include(settings.cmake)
        #[[ add_modules_sources(ACLNNTYPE aclnn_inner)
        ]]
        file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
             ${CMAKE_CURRENT_SOURCE_DIR}/op_*)
        foreach(folder ${folders})
          add_subdirectory(${folder})
        endforeach()"""
    kernel = """
        if(ASCEND_COMPUTE_UNIT STREQUAL ascend310b)
          add_kernel_sources(OPTIONS -DNEVER)
        endif()
        ADD_KERNEL_SOURCES(KERNEL_SRC ${name}.cpp COMPUTE_UNITS ${units} AUTO_SYNC OFF
                           OPTIONS "-DF(x)=#x" -I${CMAKE_CURRENT_SOURCE_DIR}/more)"""
    listing, messages = read(
        {
            "CMakeLists.txt": top,
            "settings.cmake": "set(name b)\nset(units Ascend910B)",
            "op_kernel/CMakeLists.txt": kernel,
            "op_kernel/b.cpp": "",
        }
    )
    assert messages == ""
    options = ["-DF(x)=#x", "-IROOT/op_kernel/more", "--cce-auto-sync=OFF"]
    assert listing == {
        "api": "api",
        "named": [["ascend910b", "op_kernel/b.cpp"]],
        "options": [["ascend910b", option] for option in options],
    }


def test_scripts_run_nothing_and_write_nothing(read, tmp_path):
    script = f"""
        execute_process(COMMAND touch {tmp_path}/ran)
        file(WRITE {tmp_path}/written "")
        file(REMOVE ${{CMAKE_CURRENT_SOURCE_DIR}}/op_host/a.cpp)
        configure_file(CMakeLists.txt {tmp_path}/configured)
        message(FATAL_ERROR "the toolkit is missing")
        set(kind aclnn_inner)
        add_all_modules_sources(OPTYPE a ACLNNTYPE ${{kind}})"""
    assert read({"CMakeLists.txt": script}) == (
        {"api": "inner-api", "named": [], "options": []},
        "",
    )
    assert [path.name for path in tmp_path.iterdir()] == ["my; [op]"]
    assert (tmp_path / "my; [op]/op_host/a.cpp").exists()


def test_a_script_that_fails_counts_up_to_its_error(read):
    listing, messages = read(
        {
            "CMakeLists.txt": "add_kernel_sources(OPTIONS -DA)\nif(${UNSET} STREQUAL x)\nendif()",
            "op_kernel/CMakeLists.txt": "add_kernel_sources(OPTIONS -DB)",
        }
    )
    assert listing["options"] == [["", "-DA"], ["", "-DB"]]
    assert "warning" in messages
    assert "CMakeLists.txt:2" in messages


def test_a_project_with_presets_has_its_scripts_read_in_silence(read):
    script = "add_kernel_sources(OPTIONS -DA)\nif(${UNSET} STREQUAL x)\nendif()"
    listing, messages = read({"CMakeLists.txt": script, "CMakePresets.json": "{}"})
    assert (listing["options"], messages) == ([["", "-DA"]], "")


def test_a_missing_kernel_file_is_named(read):
    listing, messages = read({"CMakeLists.txt": "add_kernel_sources(KERNEL_SRC absent.cpp)"})
    assert listing["named"] == []
    assert "warning: KERNEL_SRC absent.cpp" in messages


def test_one_class_adds_a_layout(python, axpb, tmp_path):
    flat = tmp_path / "flat"
    shutil.copytree(axpb / "op_kernel", flat)
    shutil.copy(axpb / "op_host/axpb_custom.cpp", flat / "host.cpp")
    shutil.copy(next(axpb.glob("examples/*.cpp")), flat / "main.cpp")
    program = """if True:
        import sys
        from foothill.operators.commands import main
        from foothill.operators.kernels import Kernels, Scope
        from foothill.operators.layout import Api, Contents, Layout

        class Flat(Layout):
            requirement = "host.cpp"
            def is_recognised(self): return (self.root / "host.cpp").exists()
            def compute_units(self): return ["ascend310b"]
            def examples(self, chip, wanted): return [self.root / "main.cpp"]
            def contents(self, chip):
                kernels = Kernels([(Scope(), self.root / "axpb_custom.cpp")])
                return Contents([self.root / "host.cpp"], [], Api(), kernels)

        sys.exit(main(["op", "run", "flat"]))"""
    assert "test pass" in python("-c", program).stdout


def test_the_chips_own_folder_has_the_kernel(run, axpb):
    own = axpb / "op_kernel/arch30"
    own.mkdir()
    (own / "axpb_custom.cpp").write_text('#error "for the 310B"\n')
    run("foothill", "op", "build", axpb, "--soc", "ascend910b")
    assert (
        "for the 310B"
        in run("foothill", "op", "build", axpb, "--soc=Ascend310B4", check=False).stdout
    )


@pytest.mark.parametrize(
    "name",
    ["a,b", os.fsdecode("算子".encode("gbk")), """it's a "b" ;$x ${y} `z` #%=\\:[*?"""],
    ids=["comma", "gbk", "punctuation"],
)
def test_a_folder_may_have_any_name(run, env, axpb, tmp_path, name):
    env["PYTHONIOENCODING"] = "utf-8:strict"  # as in most locales
    folder = Path(shutil.move(axpb, tmp_path / name))
    (folder / "CMakeLists.txt").write_text("add_kernel_sources(KERNEL_SRC axpb_custom.cpp)")
    assert "test pass" in run("foothill", "op", "run", name).stdout
    assert "Built" in run("foothill", "op", "build", name).stdout

    kernel = folder / "op_kernel/axpb_custom.cpp"
    kernel.write_text(kernel.read_text().replace("zGlobal[start]", "zGlobal[start + 4096]"))
    output = run("foothill", "op", "run", name, check=False, errors="surrogateescape").stdout
    assert f"\n{kernel}:" in "\n" + output
    assert "[gm-out-of-bounds]" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent"], "there is no such folder"),
        (["."], "it lacks the folders op_host and op_kernel"),
        (["axpb", "--soc", "Ascend910B9"], "unknown chip 'Ascend910B9'"),
        (["axpb", "--vendor", "../x"], "cannot name a vendor"),
    ],
)
@pytest.mark.usefixtures("axpb")
def test_bad_arguments(run, arguments, message):
    result = run("foothill", "op", "build", *arguments, check=False)
    assert result.returncode == 1
    assert message in result.stdout


CANN_OPS_SCRIPT = """
add_ops_compile_options(OP_NAME Twice OPTIONS --cce-auto-sync=off)
// A note that is no CMake.
target_sources(op_host_aclnn PRIVATE op_host/twice.cpp)
target_sources(optiling PRIVATE op_host/twice.cpp)
target_include_directories(optiling PRIVATE ${CMAKE_SOURCE_DIR}/src/common/inc)
"""
CANN_OPS_HOST = """
#include "error/ops_error.h"
#include "register/op_def_registry.h"
#include "tiling/tiling_templates_registry.h"
namespace optiling {
struct Stages : TilingBaseClass {
  using TilingBaseClass::TilingBaseClass;
  bool IsCapable() override { return aicoreParams_.ubSize == 0; }
  ge::graphStatus GetPlatformInfo() override { return ge::GRAPH_SUCCESS; }
  ge::graphStatus GetShapeAttrsInfo() override {
    OPS_LOG_E_IF_NULL(context_, context_->GetInputShape(0), return ge::GRAPH_FAILED);
    return ge::GRAPH_SUCCESS;
  }
  ge::graphStatus DoOpTiling() override { return context_->SetBlockDim(1); }
  ge::graphStatus DoLibApiTiling() override { return ge::GRAPH_SUCCESS; }
  ge::graphStatus GetWorkspaceSize() override { return ge::GRAPH_SUCCESS; }
  ge::graphStatus PostTiling() override { return ge::GRAPH_SUCCESS; }
  uint64_t GetTilingKey() const override { return tilingKey_; }
};
REGISTER_TILING_TEMPLATE("Twice", Stages, 1);
}
ge::graphStatus isSupported(const ge::Operator& op, ge::AscendString&) {
  return op.GetInputDescByName("x").GetShape().GetDimNum() == 1 ? ge::SUCCESS : ge::FAILED;
}
struct Twice : ops::OpDef {
  explicit Twice(const char* name) : OpDef(name) {
    Input("x").ParamType(ops::REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Output("y").ParamType(ops::REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    AICore().SetCheckSupport(isSupported).AddConfig("ascend910b");
  }
};
namespace ops {
OP_ADD(Twice);
}
optiling::OpCheckFuncHelper check(FUNC_CHECK_SUPPORTED, "Twice",
                                  Twice("Twice").AICore().GetCheckSupport());
"""


def test_an_operator_of_cann_ops_is_built_from_the_sources_that_it_lists(read, run, tmp_path):
    files = {"op_host/twice.cpp": CANN_OPS_HOST, "op_host/aclnn_unlisted.cpp": "#error"}
    inner = CANN_OPS_SCRIPT.replace("op_host_aclnn", "op_host_aclnnInner")
    assert read({**files, "CMakeLists.txt": inner})[0]["api"] == "inner-api"
    listing, messages = read({"CMakeLists.txt": CANN_OPS_SCRIPT})
    assert listing == {"api": "api", "named": [], "options": [["", "--cce-auto-sync=off"]]}
    assert "lines that start with //" in messages
    run("foothill", "op", "build", tmp_path / "my; [op]", "--check", "none", "--out", "out")
    assert (tmp_path / "out/autogen/aclnn_twice.h").exists()
    run(sys.executable, "-c", "import ctypes; ctypes.CDLL('out/objects/libcust_opapi.so')")
