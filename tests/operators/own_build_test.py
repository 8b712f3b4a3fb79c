"""op_build and opc, called as the scripts of a project from CANN 7 or 8 call them."""

import configparser
import json
import re
import shutil
from pathlib import Path

import pytest
from editing import edit

HERE = Path(__file__).parent


@pytest.fixture
def opc(run, axpb):
    """Compiles one combination from a copy of the kernel, as the target `binary` does."""
    folder = axpb / "build_out/binary"

    def compile_binary(name, *options, chip="Ascend310B1"):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(axpb / "op_kernel/axpb_custom.cpp", folder)
        (folder / "adapter.py").write_text(
            "import a_module_of_the_vendor\n"
            "def axpb_custom():\n"
            f"    custom_compile_options = { {'ascend310b': list(options)} },\n"
            "    custom_all_compile_options = {'ascend910b': ['-DSIGN=broken']},\n"
            '    ascendc_src_file = "axpb_custom.cpp"\n'
        )
        request = {"op_type": "AxpbCustom", "op_list": [{"bin_filename": name, "inputs": []}]}
        (folder / "request.json").write_text(json.dumps(request))
        words = ["--input_param=request.json", f"--soc_version={chip}", "--output=bin", "--new=1"]
        return run("opc", "adapter.py", *words, "--impl_mode=", cwd=folder, check=False)

    return compile_binary


def test_a_project_that_calls_the_toolkit_itself(run, env, prefix, axpb, opc):
    shutil.copytree(HERE / "own_build", axpb, dirs_exist_ok=True)
    (axpb / "cmake/tree.sh").chmod(0o644)
    kernel, build = axpb / "op_kernel/axpb_custom.cpp", axpb / "build_out"
    line = edit(kernel, "plan.scale)", "SIGN * plan.scale)")
    run("cmake", "--preset=default", cwd=axpb)
    run("cmake", "--build", build, "-j2")

    infos = {path.name.split("-")[1]: path for path in build.glob("autogen/*.ini")}
    assert set(infos) == {"ascend310b", "ascend910b", "ascend950", "kirin9"}
    info = configparser.ConfigParser()
    info.read(infos["ascend310b"])
    expected = {
        "input1.name": "y",
        "output0.dtype": "float32,float16",
        "output0.format": "ND,ND",
        "attr_scale.type": "float",
        "attr_scale.paramType": "optional",
        "opFile.value": "axpb_custom",
    }
    assert {key: info["AxpbCustom"][key] for key in expected} == expected

    [example] = axpb.glob("examples/*.cpp")
    flags = [f"-I{prefix}/include", f"-I{build}/autogen", f"-L{prefix}/lib64", f"-L{build}"]
    run("g++", example, *flags, "-lcust_opapi", "-lascendcl", "-o", "example")

    def run_example(folder, *before):
        paths = {"LD_LIBRARY_PATH": f"{build / folder}:{env['LD_LIBRARY_PATH']}"}
        return run(*before, "./example", env=env | paths, check=False).stdout

    # A source package has the options of op_kernel/CMakeLists.txt, and runs on the preset's chip.
    output = run_example("vendor/op_api/lib", "msprof")
    assert "test failed" in output
    assert "on Ascend310B4" in output

    # A binary package has those that opc was given. Its messages name the user's file.
    result = opc("first", "-DSIGN=undeclared")
    assert result.returncode == 1
    assert f"{kernel}:{line}:" in result.stdout
    assert not (build / "binary/bin").exists()
    assert opc("first", "-DSIGN=1").returncode == 0
    assert "does not emulate Kirin9" in opc("second", chip="Kirin9").stdout
    products = sorted(path.name for path in (build / "binary/bin").iterdir())
    assert products == ["first.json", "first.o", "second.json", "second.o"]
    run("cmake", "--build", build)
    for folder in ("vendor/op_api/lib", "packed"):
        output = run_example(folder)
        assert "test pass" in output
        assert "warning" not in output

    # Away from its package, the library says what it lacks.
    assert re.search(r"warning: .*libcust_opmaster.*\n.*'foothill op build'", run_example("."))


def test_what_cannot_work_names_the_cure(run, env, prefix, opc):
    op_build = [prefix / "tools/opbuild/op_build", "absent.so", "autogen"]
    for result, cause in [
        (run(*op_build, check=False), "absent.so"),
        (run(*op_build, env=env | {"OPS_ACLNN_GEN": "1"}, check=False), "operator collection"),
        (opc("first"), "after op_build"),
    ]:
        assert result.returncode == 1
        assert re.search(rf"error: .*{cause}.*'foothill op build FOLDER'", result.stdout, re.DOTALL)
        assert "Traceback" not in result.stdout
    assert "describes no operator" in opc("../outside").stdout
