import json
from typing import Any

from django.db import models
from django.db.models.lookups import Exact


class VerbatimJSONField(models.JSONField):
    """JSON kept as text. PostgreSQL's jsonb would sort a case's classes and drop the sign of -0.0."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value, separators=(",", ":"))


VerbatimJSONField.register_lookup(Exact)  # compares the text; JSONField's own lookup is for jsonb
