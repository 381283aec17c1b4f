"""The figures' templates, which escape everything that they are given."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from narrate import formats

_TEMPLATES = Environment(
    loader=PackageLoader("narrate.figures"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    format.__name__: format
    for format in (formats.amount, formats.capital, formats.metric_title, formats.metric_value, formats.percent)
}


def render(template: str, **context: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(context))
