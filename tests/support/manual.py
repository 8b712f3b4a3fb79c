"""The examples of a page of the manual."""

import re
from pathlib import Path


def blocks(page, heading, language):
    """The code of that language from the `## heading` of docs/PAGE up to the next such heading."""
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    section = text.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(rf"^```{language}\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
    assert found, f"{page} has no {language} below {heading}"
    return found
