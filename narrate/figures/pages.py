"""Self-contained HTML: whole pages to save and print, and snippets for a notebook."""

from collections.abc import Iterable

from markupsafe import Markup

from narrate.figures.drawing import figure
from narrate.figures.rendering import render, style
from narrate.formats import heading
from narrate.records import Record


def page(title: str, body: Markup) -> str:
    """A printable page that loads nothing and runs nothing."""
    return str(render("page.html", title=title, body=body, style=style("page.css") + style("figures.css")))


def records_page(records: Iterable[Record]) -> str:
    """Each record's text beside its figure."""
    records = list(records)
    tasks = {record.case.task for record in records}
    return page((tasks.pop() if len(tasks) == 1 else None) or "Narrations", _articles(records))


def records_snippet(records: Iterable[Record]) -> str:
    """The same for a notebook, whose own type and colours it keeps."""
    return str(style("figures.css") + _articles(list(records)))


def _articles(records: list[Record]) -> Markup:
    return render("records.html", records=records, figure=figure, heading=heading)
