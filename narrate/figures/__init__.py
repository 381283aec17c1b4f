"""A case as a figure, and figures with their texts as a page. The workbench and saved pages share this drawing."""

from narrate.figures.drawing import figure
from narrate.figures.pages import page, records_page, records_snippet

__all__ = ["figure", "page", "records_page", "records_snippet"]
