"""Checking a page's accessibility with axe-core."""

from importlib.resources import files

AXE = (files("axe_playwright_python") / "axe.min.js").read_text()
RUN = """axe.run({ preload: false, reporter: "no-passes" })
    .then(({ violations }) => violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html])))"""


def axe_findings(person):
    if not person.page.evaluate("'axe' in window"):
        person.page.evaluate(AXE)
    return [(person.page.url, *found) for found in person.open_everything().page.evaluate(RUN)]
