"""No annotator's name, e-mail or address leaves in a dataset, whatever the records came with."""

import re
from functools import lru_cache
from typing import Any

from narrate.records import Record

MASK = "[e-mail]"

_PSEUDONYM = re.compile(r"annotator-([0-9a-f]{10}|f?\d+)")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[^\W\d_]{2,24}")
_KEY_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_CONTACT = {"addr", "address", "email", "ip", "login", "mail", "phone", "redeem", "surname", "username"}
_PERSON = {"annotator", "author", "by", "reviewer", "user", "worker", "writer"}
_ABOUT_A_PERSON = {"id", "name", "first", "last", "full", "created", "updated", "completed", "submitted", "reviewed"}


class Privacy:
    def __init__(self) -> None:
        self.dropped_keys: set[str] = set()
        self._pseudonyms: dict[str, str] = {}

    def pseudonym(self, annotator: str) -> str:
        """Ours stay. Others are numbered as they come: a hash of a name could be undone by guessing."""
        if _PSEUDONYM.fullmatch(annotator):
            return annotator
        return self._pseudonyms.setdefault(annotator, f"annotator-f{len(self._pseudonyms) + 1:04}")

    def publishable(self, record: Record) -> Record:
        """The record under a pseudonym, without keys that name people, and without e-mail addresses."""
        extra = record.model_extra or {}
        kept = self._impersonal({key: value for key, value in extra.items() if key != "annotator"})
        if extra.get("annotator") not in (None, ""):
            kept["annotator"] = self.pseudonym(str(extra["annotator"]))
        changed: dict[str, Any] = {field: text for field in ("text", "narrator") if (text := _masked(record, field))}
        if record.case.model_extra:
            changed["case"] = vars(record.case) | self._impersonal(record.case.model_extra)
        return Record.model_validate(vars(record) | changed | kept) if changed or kept != extra else record

    def _impersonal(self, value: Any) -> Any:
        if isinstance(value, str):
            return _EMAIL.sub(MASK, value) if "@" in value else value
        if isinstance(value, list):
            return [self._impersonal(item) for item in value]
        if not isinstance(value, dict):
            return value
        if personal := set(filter(_is_personal, value)):
            self.dropped_keys.update(_EMAIL.sub(MASK, key) for key in personal)
        return {key: self._impersonal(item) for key, item in value.items() if key not in personal}


def _masked(record: Record, field: str) -> str | None:
    """An address that is a feature's value belongs to the data, not to the annotator, and the text may quote it."""
    if "@" not in (text := getattr(record, field) or ""):
        return None
    values = " ".join(str(feature.value) for feature in getattr(record.case, "features", ()))
    return _EMAIL.sub(lambda found: found[0] if found[0] in values else MASK, text)


@lru_cache(maxsize=1024)
def _is_personal(key: str) -> bool:
    """`user_ip`, `authorName` and `created_by` are; `reviewer_comment` is not."""
    words = {re.sub(r"(?<!s)s$", "", word.lower()) for word in _KEY_WORD.findall(key)}
    names_someone = words <= _PERSON | _ABOUT_A_PERSON and (words & _PERSON or {"name"} < words)
    return bool(names_someone or words & _CONTACT or _EMAIL.search(key))
