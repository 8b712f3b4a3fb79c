"""Follows docs/tutorial.md: runs its commands, makes its edits and looks for its output."""

import re


def apply_edit(folder, listing):
    header, *lines = listing.splitlines(keepends=True)
    path = folder / header.removeprefix("---").strip()
    old, new = ("".join(line[1:] for line in lines if line[0] == mark) for mark in "-+")
    assert path.read_text().count(old) == 1, listing
    path.write_text(path.read_text().replace(old, new))


def pattern_for(listing):
    """Three dots stand for any text, and any white space for any other."""
    parts = (r"\s+".join(map(re.escape, part.split())) for part in listing.split("..."))
    return ".*".join(parts)


def test_the_tutorial_does_what_it_says(run, repository, tmp_path):
    page = (repository / "docs/tutorial.md").read_text()
    blocks = re.findall(r"^```(sh|diff|text)\n(.*?)^```", page, re.M | re.S)
    project, outputs = tmp_path / "my_op", []
    for kind, listing in blocks:
        if kind == "sh":
            folder = project if project.exists() else tmp_path
            outputs.append(run("bash", "-ec", listing, cwd=folder, check=False).stdout)
        elif kind == "diff":
            apply_edit(project, listing)
        else:
            assert re.search(pattern_for(listing), outputs[-1], re.S), f"{listing}\n{outputs[-1]}"

    before, after = (float(re.search(r"estimated ([\d.]+) us", text)[1]) for text in outputs[-2:])
    assert after < before / 2
