"""What a dataset holds so far. It lives in a scratch database, so that memory doesn't grow with the dataset."""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from narrate.records import Split

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE narration (digest TEXT PRIMARY KEY, id TEXT, numbers TEXT, split TEXT) WITHOUT ROWID;
CREATE TABLE claim (numbers TEXT, split TEXT, PRIMARY KEY (numbers, split)) WITHOUT ROWID;
"""
_CASES_AND_OVERLAP = """
SELECT count(DISTINCT numbers),
       count(*) FILTER (WHERE split != 'train' AND numbers IN (SELECT numbers FROM narration WHERE split = 'train'))
FROM narration WHERE split = ?
"""


class Ledger:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def is_new(self, digest: str) -> bool:
        """Whether this is the first time that the narration is offered."""
        return self._database.execute("INSERT OR IGNORE INTO narration (digest) VALUES (?)", (digest,)).rowcount == 1

    def is_elsewhere(self, fingerprints: Sequence[str], split: Split) -> bool:
        query = "SELECT 1 FROM claim WHERE numbers = ? AND split != ?"
        return any(self._database.execute(query, (numbers, split)).fetchone() for numbers in fingerprints)

    def enter(self, digest: str, record_id: str | None, fingerprints: Sequence[str], split: Split) -> None:
        entry = (record_id or digest, fingerprints[0], split, digest)
        self._database.execute("UPDATE narration SET id = ?, numbers = ?, split = ? WHERE digest = ?", entry)
        self._database.executemany("INSERT OR IGNORE INTO claim VALUES (?, ?)", [(f, split) for f in fingerprints])

    def cases_and_overlap(self, split: Split) -> tuple[int, int]:
        return self._database.execute(_CASES_AND_OVERLAP, (split,)).fetchone()

    def manifest(self) -> Iterator[tuple[str, str, Split]]:
        return self._database.execute("SELECT id, digest, split FROM narration WHERE split NOTNULL ORDER BY id, digest")
