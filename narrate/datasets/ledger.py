"""What a dataset holds so far. It lives in a scratch database, so that memory doesn't grow with the dataset."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from narrate.datasets.splits import Fingerprints
from narrate.records import Split

# An entry without an id is no narration: one taken out, or (without a digest) another rounding of one's numbers.
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE entry (numbers, split, digest, rounded, id, PRIMARY KEY (numbers, split, digest)) WITHOUT ROWID;
CREATE VIEW narration AS SELECT * FROM entry WHERE id NOTNULL;
"""
_ENTER = "INSERT OR IGNORE INTO entry VALUES (?, ?, ?, ?, ?)"
# Two cases clash if the numbers are their own, or if one may be the other, rounded. `!=` would read its own split too.
_ELSEWHERE = " UNION ALL ".join(
    f"SELECT 1 FROM entry WHERE numbers = :numbers AND split {side} :split "
    "AND (rounded OR :rounded OR (:own AND digest != ''))"
    for side in "<>"
)
_CASES_AND_OVERLAP = """
SELECT count(DISTINCT numbers), count(*) FILTER (
    WHERE split != 'train' AND EXISTS (SELECT 1 FROM narration WHERE numbers = own.numbers AND split = 'train')
) FROM narration AS own WHERE split = ?
"""


class Ledger:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def is_elsewhere(self, case: Fingerprints, split: Split) -> bool:
        for numbers in (case.own, *case.others):
            asked = {"numbers": numbers, "split": split, "rounded": case.rounded, "own": numbers == case.own}
            if self._database.execute(_ELSEWHERE, asked).fetchone():
                return True
        return False

    def enter(self, case: Fingerprints, split: Split, digest: str, record_id: str) -> bool:
        """False if the narration is there already."""
        for numbers in case.others:
            self._database.execute(_ENTER, (numbers, split, "", False, None))
        return self._database.execute(_ENTER, (case.own, split, digest, case.rounded, record_id)).rowcount == 1

    def take_out(self, fingerprint: str, split: Split, digest: str) -> None:
        query = "UPDATE entry SET id = NULL WHERE (numbers, split, digest) = (?, ?, ?)"
        self._database.execute(query, (fingerprint, split, digest))

    def cases_and_overlap(self, split: Split) -> tuple[int, int]:
        return self._database.execute(_CASES_AND_OVERLAP, (split,)).fetchone()

    def manifest(self) -> Iterator[tuple[str, str, Split]]:
        return self._database.execute("SELECT id, digest, split FROM narration ORDER BY id, digest, split")
