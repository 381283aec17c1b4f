"""From the file that a user has to a classification problem: read it, type its columns, screen them, split the rows."""

from explain.tables.problem import Problem, prepare
from explain.tables.reading import read_frame, read_table
from explain.tables.table import Table

__all__ = ["Problem", "Table", "prepare", "read_frame", "read_table"]
