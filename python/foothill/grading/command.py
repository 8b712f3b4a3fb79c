"""The command line of `foothill grade`."""

import contextlib
import signal
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from ..errors import Error
from .jobs import GradingError, Options


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "foothill grade",
        description="Judge generated kernels against PyTorch references. "
        "Run the same command again to go on after a stop.",
    )
    add = parser.add_argument
    add("CANDIDATES", type=Path, help="a folder to search, or one candidate")
    add("--tasks", type=Path, required=True, metavar="DIR", help="the folder of the references")
    add("--out", type=Path, required=True, metavar="FILE", help="gets a line of JSON for each")
    add(
        "--jobs", "-j", type=int, metavar="N", help="how many at once; by default one for each core"
    )
    add("--ray", metavar="ADDRESS", help="grade on that Ray cluster")
    add("--soc", metavar="CHIP", help="default: %(default)s")
    add("--time-limit", dest="seconds", type=float, metavar="SECONDS", help="default: %(default)s")
    add("--memory-limit", dest="memory_mib", type=int, metavar="MIB", help="default: %(default)s")
    add(
        "--shrink", dest="shrink_mib", type=float, metavar="MIB", help="shrink larger tasks to this"
    )
    add("--trials", type=int, metavar="N", help="of a task with one shape; default: %(default)s")
    add("--unconfined", dest="confined", action="store_false", help="do not use bubblewrap")
    parser.set_defaults(**vars(Options()))
    return parser


def _run(given: Namespace) -> None:
    # These need the extra, whose absence must not hide --help.
    from tqdm import tqdm

    from .candidates import find_candidates, job_for
    from .interface import checked_options, confinement_warning, open_pool, shown_path
    from .result_file import ResultFile
    from .scheduler import grade_all
    from .summary import Summary
    from .tasks import Tasks

    options = checked_options(**{each.name: getattr(given, each.name) for each in fields(Options)})
    root, tasks, summary = given.CANDIDATES, Tasks(given.tasks), Summary()
    found = (path for path in find_candidates(root, tasks) if path.resolve() != given.out.resolve())
    paths = {shown_path(path, root): str(path) for path in found}
    left = {name: job_for(Path(path), tasks, options).digest() for name, path in paths.items()}
    if not left:
        raise GradingError(f"there are no candidates below {root}")
    if warning := confinement_warning(options, given.ray):
        print(f"foothill: warning: {warning}", file=sys.stderr)

    with contextlib.closing(ResultFile(given.out)) as file:
        for result in file.resume(dict(left), options):
            summary.add(result)
            del left[result.path]
        if file.dropped:
            note = "results are replaced: their input or options have changed, or their task failed"
            print(f"foothill: note: {file.dropped} {note}", file=sys.stderr)
        done = summary.verdicts.total()
        jobs = ((name, job_for(Path(paths[name]), tasks, options)) for name in left)
        # In a log, each redraw of the bar stays.
        pause = 0.1 if sys.stderr.isatty() else 60
        with (
            open_pool(given.ray, given.jobs) as pool,
            tqdm(total=done + len(left), initial=done, mininterval=pause, unit="kernel") as bar,
        ):
            for result in grade_all(jobs, pool, file.known):
                file.append(result)
                summary.add(result)
                bar.set_postfix_str(f"{summary.verdicts['pass']} pass", refresh=False)
                bar.update()
    print(summary.table())


def main(arguments: list[str]) -> int:
    """The status is 0 if every candidate has a verdict, whatever that is."""
    given = _parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(given)
    except KeyboardInterrupt:
        print("foothill: stopped; the same command goes on from here", file=sys.stderr)
        return 130
    except ModuleNotFoundError as error:
        print(
            f"foothill: error: grading needs the Python package {error.name}; "
            "the extra foothill[grade] has all that it needs",
            file=sys.stderr,
        )
        return 1
    except (Error, OSError) as error:
        print(f"foothill: error: {error}", file=sys.stderr)
        return 1
    return 0
