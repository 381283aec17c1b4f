from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from explain.cases import AttributionCase, MetricsCase
from narrate import figures, formats
from narrate.similarity import difference

register = template.Library()
register.filter(formats.metric_title)
register.filter(formats.metric_value)

_MARKDOWN = MarkdownIt("js-default").disable("image")  # this preset escapes HTML
_TAGS = {"same": "span", "removed": "del", "added": "ins"}


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(_MARKDOWN.render(text))


@register.filter
def figure(case: MetricsCase | AttributionCase) -> SafeString:
    return mark_safe(figures.figure(case))


@register.filter
def changed_from(new: str, old: str) -> SafeString:
    return format_html_join("", "<{0}>{1}</{0}>", ((_TAGS[change], words) for change, words in difference(old, new)))


@register.filter
def in_words(key: str) -> str:
    return "AUC" if key == "auc" else key.replace("_", " ").capitalize()


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{round(share * 100, 1):g}%"


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


@register.simple_tag
def bar(value: float | None, most: float = 1) -> SafeString:
    """One bar of a chart. Its number stands beside it, so it is hidden from screen readers."""
    width = 100 * max(value or 0, 0) / most if most else 0
    drawing = '<svg class="bar" aria-hidden="true"><rect width="100%"/><rect width="{}%"/></svg>'
    return format_html(drawing, f"{width:.1f}")
