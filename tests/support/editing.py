"""For tests that change a project between two builds."""


def edit(path, old, new):
    """Replaces each `old` in the file, and returns the number of the first line that held one."""
    text = path.read_text()
    line = text[: text.index(old)].count("\n") + 1
    path.write_text(text.replace(old, new))
    return line
