"""The file of results. It is also the record from which a run that was killed goes on."""

import fcntl
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import BinaryIO

from .jobs import GradingError, Options
from .results import VERDICTS, VERSION, Result

_LINE_START = b'{"version": '
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def _parsed(line: bytes) -> Result:
    """Users may have added fields of their own."""
    data = json.loads(line)
    if data["version"] != VERSION:
        raise ValueError(f"its version is {data['version']}, and this Foothill writes {VERSION}")
    if data["verdict"] not in VERDICTS or not isinstance(data["path"], str):
        raise ValueError("its verdict or its path is unknown")
    return Result(**{each.name: data[each.name] for each in fields(Result) if each.name in data})


def _locked(path: Path) -> BinaryIO:
    file = path.open("a+b")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise GradingError(f"another run is writing {path}") from None
    return file


class ResultFile:
    """Only the place of each line is kept in memory."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise GradingError(f"{path} is not a file")
        self._path = path.resolve()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = _locked(self._path)
        self._places: dict[str, int] = {}
        self.dropped = 0

    def close(self) -> None:
        self._file.close()

    def _lines(self) -> Iterator[tuple[bytes, Result]]:
        self._file.seek(0)
        for number, text in enumerate(self._file, 1):
            if not (line := text.removeprefix(_BYTE_ORDER_MARK).strip()):
                continue
            try:
                yield line + b"\n", _parsed(line)
            except (ValueError, LookupError, TypeError) as error:
                is_cut_off = line[: len(_LINE_START)] == _LINE_START[: len(line)]
                if text.endswith(b"\n") or not is_cut_off or line.endswith(b'"}'):
                    raise GradingError(
                        f"{self._path}:{number}: this is not a result of foothill grade ({error}); "
                        "the file is left as it is"
                    ) from None

    def resume(self, digests: Mapping[str, str], options: Options) -> Iterator[Result]:
        """Yields the results that still hold for these paths and their jobs' digests. It drops a
        line that was cut off, and those of candidates, tasks or options that have changed."""
        seen: set[str] = set()
        with tempfile.TemporaryDirectory(dir=self._path.parent, prefix=".foothill-") as folder:
            draft = _locked(Path(folder, "results"))
            for line, result in self._lines():
                digest = digests.get(result.path)
                is_stale = digest and options.digest_for(result.verdict, digest) != result.digest
                # The task may have lacked a package, which no digest covers.
                has_failed_task = digest and result.task and result.stage == "task"
                if is_stale or has_failed_task or result.path in seen:
                    self.dropped += 1
                    continue
                seen.add(result.path)
                self._places[result.digest] = draft.tell()
                draft.write(line)
                if result.path in digests:
                    yield result
            draft.flush()
            os.fsync(draft.fileno())
            Path(folder, "results").chmod(self._path.stat().st_mode)
            Path(folder, "results").rename(self._path)
        self._file.close()
        self._file = draft

    def known(self, digest: str) -> Result | None:
        if digest not in self._places:
            return None
        self._file.seek(self._places[digest])
        return _parsed(self._file.readline())

    def append(self, result: Result) -> None:
        place = self._file.seek(0, os.SEEK_END)
        self._file.write(result.to_json().encode() + b"\n")
        self._file.flush()
        os.fsync(self._file.fileno())
        self._places[result.digest] = place
