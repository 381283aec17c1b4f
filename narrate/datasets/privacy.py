"""No annotator's name, e-mail or address leaves in a dataset, whatever the records came with."""

import re
from functools import lru_cache
from typing import Any

from narrate.records import Record

_PSEUDONYM = re.compile(r"annotator-[0-9a-f]+")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[^\W\d_]{2,24}")
_PEOPLE = r"user|author|annotator|reviewer|worker|writer|(?:created|updated|completed|submitted|reviewed)by"
_PERSONAL_KEY = re.compile(
    rf"(?:{_PEOPLE})s?(?:name|id|login)?|(?:{_PEOPLE})?(?:e?mail|ip|address|phone|(?:first|last|full)name)(?:address)?"
    "|remoteaddr|redeemcode"
)


class Privacy:
    def __init__(self) -> None:
        self._pseudonyms: dict[str, str] = {}

    def pseudonym(self, annotator: str) -> str:
        """Ours stay. Others are numbered as they come: a hash of a name could be undone by guessing."""
        if _PSEUDONYM.fullmatch(annotator):
            return annotator
        return self._pseudonyms.setdefault(annotator, f"annotator-f{len(self._pseudonyms) + 1:04}")

    def publishable(self, record: Record) -> Record:
        """The record under a pseudonym, without keys that name people, and without e-mail addresses."""
        extra = record.model_extra or {}
        kept = _impersonal(extra)
        if annotator := extra.get("annotator"):
            kept["annotator"] = self.pseudonym(str(annotator))
        fields = {field: masked for field in ("text", "narrator") if (masked := _masked(record, field))}
        if kept == extra and not fields:
            return record
        return Record.model_construct(**vars(record) | fields | kept)


def _masked(record: Record, field: str) -> str | None:
    """An address that the case itself holds, as a feature's value, is the data's and not the annotator's."""
    if "@" not in (text := getattr(record, field) or ""):
        return None
    case = record.case.model_dump_json()
    return _EMAIL.sub(lambda found: found[0] if found[0] in case else "[e-mail]", text)


def _impersonal(value: Any) -> Any:
    if isinstance(value, str):
        return _EMAIL.sub("[e-mail]", value) if "@" in value else value
    if isinstance(value, dict):
        return {key: _impersonal(item) for key, item in value.items() if not _is_personal(key)}
    return [_impersonal(item) for item in value] if isinstance(value, list) else value


@lru_cache(maxsize=1024)
def _is_personal(key: str) -> bool:
    return bool(_PERSONAL_KEY.fullmatch(re.sub(r"[\W_]", "", key.casefold())) or _EMAIL.search(key))
