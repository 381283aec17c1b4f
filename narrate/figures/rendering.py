"""The figures' templates, which escape everything that they are given, and their stylesheets."""

from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from narrate import formats


def templates(package: str) -> Environment:
    """The templates in a package's `templates` folder."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


_TEMPLATES = templates("narrate.figures")
_TEMPLATES.filters |= {
    write.__name__: write
    for write in (formats.amount, formats.capital, formats.metric_title, formats.metric_value, formats.percent)
}


@cache
def style(name: str, package: str = "narrate.figures") -> Markup:
    """A stylesheet in a package's `static` folder, as an element."""
    return Markup(f"<style>\n{(files(package) / 'static' / name).read_text(encoding='utf-8')}</style>\n")


def render(template: str, **context: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(context))
