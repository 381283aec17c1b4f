"""A report's HTML: each passage beside its chart, with no script and no inline style."""

from importlib.resources import files

from markupsafe import Markup

from explain.behaviour.result import Behaviour
from narrate.figures.rendering import templates
from narrate.report import charts
from narrate.report.outline import Section

_TEMPLATES = templates("narrate.report")


def body(behaviour: Behaviour, sections: list[Section]) -> Markup:
    return Markup(_TEMPLATES.get_template("report.html").render(behaviour=behaviour, sections=sections, charts=charts))


def style(name: str, package: str = "narrate.report") -> Markup:
    return Markup(f"<style>\n{(files(package) / 'static' / name).read_text(encoding='utf-8')}</style>\n")
