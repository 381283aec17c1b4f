"""What a dataset holds so far. It lives in a scratch database, so that memory doesn't grow with the dataset."""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from narrate.records import Split

# A row without an id only claims its numbers for its split: another rounding of a case, or a narration taken out.
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE entry (numbers TEXT, split TEXT, digest TEXT, id TEXT, PRIMARY KEY (numbers, split, digest)) WITHOUT ROWID;
CREATE VIEW narration AS SELECT * FROM entry WHERE id NOTNULL;
"""
_ENTER = "INSERT OR IGNORE INTO entry VALUES (?, ?, ?, ?)"
_ELSEWHERE = """
SELECT 1 FROM entry WHERE numbers = :numbers AND split < :split
UNION ALL SELECT 1 FROM entry WHERE numbers = :numbers AND split > :split
"""  # two ranges, because `!=` would read every narration of the case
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

    def is_elsewhere(self, fingerprints: Sequence[str], split: Split) -> bool:
        return any(self._database.execute(_ELSEWHERE, {"numbers": f, "split": split}).fetchone() for f in fingerprints)

    def enter(self, fingerprints: Sequence[str], split: Split, digest: str, record_id: str) -> bool:
        """False if the narration is there already."""
        own, *roundings = fingerprints
        for numbers in roundings:
            self._database.execute(_ENTER, (numbers, split, "", None))
        return self._database.execute(_ENTER, (own, split, digest, record_id)).rowcount == 1

    def take_out(self, fingerprint: str, split: Split, digest: str) -> None:
        query = "UPDATE entry SET id = NULL WHERE (numbers, split, digest) = (?, ?, ?)"
        self._database.execute(query, (fingerprint, split, digest))

    def cases_and_overlap(self, split: Split) -> tuple[int, int]:
        return self._database.execute(_CASES_AND_OVERLAP, (split,)).fetchone()

    def manifest(self) -> Iterator[tuple[str, str, Split]]:
        return self._database.execute("SELECT id, digest, split FROM narration ORDER BY id, digest, split")
