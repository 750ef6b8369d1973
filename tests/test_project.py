"""Links in the docs lead somewhere, and imports form no circle."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def links(page):
    targets = re.findall(r'(?:\]\(|src=")([^)#:"]+)', page.read_text(encoding="utf-8"))
    return {(page.parent / target).resolve() for target in targets if target != "https"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [target.name for target in links(page) if not target.exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_heading_finds_it(page):
    def anchors(file):
        headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    found = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [each for each in found if each[1] not in anchors(page.parent / (each[0] or page))] == []


def test_every_page_and_picture_is_linked():
    linked = set().union(*map(links, PAGES))
    files = {path.resolve() for path in (ROOT / "docs").rglob("*.*")}
    assert sorted(path.name for path in files - linked) == []


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("fragments_desktop", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)
