"""The READMEs and the manual against the product. The tutorial has a test of its own."""

import re

import pytest


def pages_of(folder):
    return [*folder.glob("*.md"), *folder.glob("docs/*.md")]


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def test_an_install_holds_the_manual(prefix, repository):
    for page in pages_of(repository):
        assert (prefix / page.relative_to(repository)).read_text() == page.read_text()


def test_every_link_leads_somewhere(repository):
    for page in pages_of(repository):
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {name}#{anchor}"


def test_every_source_path_exists(repository):
    folders = "|".join(path.parent.name for path in repository.glob("*/CMakeLists.txt"))
    pattern = rf"`((?:{folders}|cmake|scripts)/[\w/-]+\.(?:cpp|h|def|cmake|sh))`"
    for page in pages_of(repository):
        for name in re.findall(pattern, page.read_text()):
            assert (repository / name).exists(), f"{page.name}: {name}"


def test_the_readme_lists_every_page(repository):
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", (repository / "README.md").read_text(), re.M)
    assert sorted(listed) == sorted(page.name for page in repository.glob("docs/*.md"))


@pytest.mark.parametrize(
    ("readme", "encoding"), [("README.md", "utf-8-sig"), ("README.zh.md", "gbk")]
)
def test_the_finding_in_the_readme_is_real(run, repository, tmp_path, readme, encoding):
    """The file is saved as an editor on Windows would."""
    folder = tmp_path / "练习 1"
    run("foothill", "new", folder / "scale.asc")
    lines = (folder / "scale.asc").read_text().splitlines(keepends=True)
    text = "".join(line for line in lines if "MTE2_V" not in line) + "// 乘以二\n"
    (folder / "scale.asc").write_text(text, encoding=encoding, newline="\r\n")
    result = run("foothill", "run", "scale.asc", cwd=folder, check=False)
    assert result.returncode == 1
    [listing] = re.findall(r"^```text\n(.*?)^```", (repository / readme).read_text(), re.M | re.S)
    assert set(listing.splitlines()) <= set(result.stdout.splitlines())
