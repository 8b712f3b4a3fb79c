"""Programs with several cases, whose lines end in `// <- KIND` where they must draw a finding."""

import re
from collections import defaultdict


class MarkedCases:
    def __init__(self, source):
        self.finding = re.compile(
            rf"^(?:.*{re.escape(source.name)}:(\d+))?.*(?:error|warning): .*\[([a-z-]+)\]$",
            re.MULTILINE,
        )
        self.marks = defaultdict(set)
        for number, line in enumerate(source.read_text().splitlines(), 1):
            if start := re.match(r"(?:CASE|KERNEL)\((\w+)", line):
                latest = self.marks[start[1]]
            # A helper's line names its case.
            if mark := re.search(r"// <- ([a-z-]+)(?: in (\w+))?$", line):
                (self.marks[mark[2]] if mark[2] else latest).add((str(number), mark[1]))

    def check(self, run, program, case):
        output = run(program, case, check=False).stdout
        assert set(self.finding.findall(output)) == self.marks[case], output
        assert f"ran {case}" in output
