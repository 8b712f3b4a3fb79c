"""msprof, the files that it leaves, and the report in a browser."""

import csv
import html
import json
import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

SOURCE = (Path(__file__).parent / "launches.asc").read_text()
MULS_LINE = SOURCE[: SOURCE.index("Muls(")].count("\n") + 1
FILE_NAME = "<i>a&b.asc"


@pytest.fixture(scope="module")
def program(prefix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    # Many kernels have comments in GBK.
    (folder / FILE_NAME).write_bytes(SOURCE.encode().replace(b"<!--", "<!-- 加".encode("gbk")))
    command = [prefix / "bin/bisheng", folder / FILE_NAME, "--npu-arch=dav-2201", "-o", "program"]
    subprocess.run(command, cwd=folder, check=True, timeout=300)
    return folder / "program"


@pytest.fixture
def results(run, program, tmp_path):
    run("msprof", "op", "simulator", "--output=new/folder", program)
    (folder,) = (tmp_path / "new/folder").glob("OPPROF_*")
    return folder


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_trace_agrees_with_the_tables(results):
    events = json.loads((results / "simulator/trace.json").read_text())["traceEvents"]
    (basics,) = rows_of(results / "OpBasicInfo.csv")
    assert (basics["Op Name"], basics["Op Type"], basics["Block Dim"]) == ("scale", "vector", "2")
    names = {(e["pid"], e["args"]["name"]): e["tid"] for e in events if e["name"] == "thread_name"}
    cores = rows_of(results / "PipeUtilization.csv")
    assert len(cores) == 2
    for pid, core in enumerate(cores):
        assert float(core["aiv_time(us)"]) < float(basics["Task Duration(us)"])
        for pipe, column in [("VECTOR", "vec"), ("MTE2", "mte2"), ("MTE3", "mte3")]:
            track = ("X", pid, names[pid, pipe])
            spans = [e for e in events if (e["ph"], e["pid"], e["tid"]) == track]
            assert len(spans) == 6
            assert all(a["ts"] + a["dur"] <= b["ts"] + 1e-9 for a, b in pairwise(spans))
            busy = float(core[f"aiv_{column}_time(us)"])
            assert sum(span["dur"] for span in spans) == pytest.approx(busy, abs=1e-3)
    (code,) = {e["args"]["code"] for e in events if e["name"] == "Muls"}
    assert code.endswith(f"{FILE_NAME}:{MULS_LINE}")
    starts, ends = ({e["id"]: e["ts"] for e in events if e["ph"] == phase} for phase in "sf")
    assert starts
    assert all(starts[arrow] <= ends[arrow] for arrow in starts | ends)


def test_later_launches_get_folders_of_their_own(results):
    reports = {str(path.parent.relative_to(results)) for path in results.rglob("report.html")}
    assert reports == {".", "scale/1", "scale/2", "clear/0"}


@pytest.mark.parametrize(
    ("command", "kernels"),
    [
        ("env", ""),
        ("mssanitizer", ""),
        ("msopprof --launch-count=2", "scale scale"),
        ("msprof op --kernel-name=cl", "clear"),
        ("msprof op --kernel-name *ale|clear --launch-skip-before-match=2", "scale clear"),
    ],
)
def test_which_launches_are_modelled(run, program, tmp_path, command, kernels):
    output = run(*command.split(), program).stdout
    assert re.findall(r"kernel '(\w+)': estimated", output) == kernels.split()
    assert ("later launches are not modelled" in output) == ("count" in command)
    assert any(tmp_path.glob("OPPROF_*")) == bool(kernels)


def test_a_whole_program_gets_a_row_for_each_launch(run, program, tmp_path):
    run("msprof", f"--application={program}", "--output=all")
    (summary,) = tmp_path.glob("all/PROF_*/mindstudio_profiler_output/op_summary_*.csv")
    rows = rows_of(summary)
    assert sorted(row["Op Name"] for row in rows) == ["clear", "scale", "scale", "scale"]
    assert {row["Source"] for row in rows} == {"Foothill estimate"}
    columns = ["OP Type", "Input Shapes", "Input Data Types", "Output Formats"]
    assert [[row[column] for column in columns] for row in rows[2:]] == [
        ["Scale", "N/A", "N/A", "N/A"],
        ["A, B", "8,2048;5", "FLOAT16;FLOAT", "FRACTAL_NZ"],
    ]

    (results,) = tmp_path.glob("all/OPPROF_*")
    (basics,) = rows_of(results / "OpBasicInfo.csv")
    cores = rows_of(results / "PipeUtilization.csv")
    assert (rows[0]["Task Type"], rows[0]["Block Dim"]) == ("AI_VECTOR_CORE", "2")
    for column, sources in [("Task Duration(us)", [basics]), ("aiv_mte2_time(us)", cores)]:
        mean = sum(float(row[column]) for row in sources) / len(sources)
        assert float(rows[0][column]) == pytest.approx(mean, abs=1e-3)

    (statistics,) = summary.parent.glob("op_statistic_*.csv")
    (scale,) = (row for row in rows_of(statistics) if row["OP Type"] == "Scale")
    total = sum(float(row["Task Duration(us)"]) for row in rows if row["Op Name"] == "scale")
    assert (scale["Count"], float(scale["Total Time(us)"])) == ("3", pytest.approx(total, abs=1e-2))


def test_msprof_op_lists_its_launches_too(results):
    (summary,) = results.glob("op_summary_*.csv")
    assert len(rows_of(summary)) == 4


def test_another_chip(run, program):
    output = run("msprof", "op", "--soc-version=Ascend910B4", program).stdout
    assert "on Ascend910B4" in output
    assert "uncalibrated" in output


def test_bad_settings(run, env, program, tmp_path):
    result = run("msprof", "op", "--launch-count=many", program, check=False)
    assert result.returncode == 2
    assert "'many' is not a whole number" in result.stdout

    (tmp_path / "file").touch()
    env["FOOTHILL_PROFILE"] = "file/folder"
    assert re.search("the profile is incomplete: .*file/folder", run(program).stdout)


# Uses the page as a person would, and leaves what it saw in the document.
VISIT = """<script>
const text = (selector) => document.querySelector(selector)?.textContent;
const canvas = byId("timeline");
const seen = {title: text("h1"), advice: text("#verdict .advice"), file: text("caption"),
              markup: document.querySelectorAll("b, i").length, ranges: [text("#range")],
              buffers: document.querySelectorAll(".memory div").length};
const row = timeline.rows.find(({name}) => name === "V");
const x = timeline.xOf((row.spans[0].begin + row.spans[0].end) / 2);
seen.pixel = [...canvas.getContext("2d").getImageData(x, row.top + 5, 1, 1).data];
const {left, top: above} = canvas.getBoundingClientRect();
canvas.dispatchEvent(new MouseEvent("click", {clientX: left + x, clientY: above + row.top + 9}));
seen.chosen = [...document.querySelector("tr.chosen").cells].map((cell) => cell.textContent);
for (const button of ["zoom-in", "zoom-all"]) {
  byId(button).click();
  seen.ranges.push(text("#range"));
}
add(document.body, "output", JSON.stringify(seen));
</script>"""


def test_a_line_of_the_report_has_the_times_of_its_slowest_pipe(results):
    page = (results / "report.html").read_text()
    data = json.loads(re.search('type="application/json">(.*?)</script>', page, re.DOTALL)[1])
    (source,) = data["sources"]
    shared = 0
    for number, _, *times in source["rows"]:
        parts = [(e["busy"], e["waited"]) for e in data["lines"] if e["number"] == number]
        assert times == [max(column) for column in zip((0, 0), *parts, strict=True)]
        shared += sum(busy > 0 for busy, _ in parts) > 1
    assert shared


def test_the_report_loads_nothing(results):
    assert not re.search(r"https?:|\bsrc=", (results / "report.html").read_text())


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs the Debian package chromium")
def test_the_report_in_a_browser(run, results, tmp_path):
    page = (results / "report.html").read_text()
    (tmp_path / "page.html").write_text(page.replace("</body>", VISIT + "</body>"))
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--window-size=1200,900"]
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    profile = f"--user-data-dir={tmp_path}/browser"
    output = run("chromium", *options, *offline, profile, "--dump-dom", "page.html").stdout
    seen = json.loads(html.unescape(re.search("<output[^>]*>(.*)</output>", output)[1]))

    assert seen["title"].startswith("scale: estimated")
    assert "[single-buffer]" in seen["advice"]
    assert seen["buffers"] == 2
    assert seen["pixel"] == [0x1F, 0x91, 0x61, 0xFF]
    busy, _, number, source = seen["chosen"]
    assert (float(busy) > 0, int(number)) == (True, MULS_LINE)
    assert source.startswith(SOURCE.splitlines()[MULS_LINE - 1])
    assert seen["file"].endswith(FILE_NAME)
    assert seen["markup"] == 0
    whole, zoomed, again = seen["ranges"]
    assert whole == again != zoomed
