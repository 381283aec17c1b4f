"""A backup is a zip of one SQLite database, the stored files and the secret key, whatever servers it came from.

The database inside carries its own migration history, so a later release migrates it before copying its rows.
"""

import json
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from explain.errors import InputError

FORMAT = 1
MANIFEST, DATABASE, KEY, FILES = "backup.json", "database.sqlite3", "secret-key", "files/"
BATCH = 2_000


def back_up(path: Path) -> int:
    """Write a consistent copy of a site, which may be running. Returns the number of rows."""
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}.")
    if not connections[DEFAULT_DB_ALIAS].introspection.table_names():
        raise InputError(f"there is nothing to back up in {settings.HOME}. Check SAYWHY_HOME and DATABASE_URL.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        database, packed = Path(folder, DATABASE), Path(folder, "backup.zip")
        packed.touch(mode=0o600)
        with _sqlite(database) as copy, _snapshot() as live:
            rows = _copy_rows(live, copy)
            names = list(_stored_files(copy))
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "made": timezone.now().isoformat()}))
            archive.writestr(KEY, settings.SECRET_KEY)
            archive.write(database, DATABASE, zipfile.ZIP_DEFLATED)
            for name in names:
                if not default_storage.exists(name):
                    raise InputError(f"the stored file {name} is missing. Check SAYWHY_HOME and SAYWHY_S3_BUCKET.")
                with default_storage.open(name) as source, archive.open(FILES + name, "w", force_zip64=True) as target:
                    shutil.copyfileobj(source, target)
        packed.replace(path)
    return rows


def restore(path: Path) -> int:
    """Fill an empty site from a backup. Returns the number of rows."""
    with _open(path) as archive, tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        call_command("migrate", verbosity=0, skip_checks=True)
        if User.objects.exists():
            raise InputError("this site is in use. Restore into a new SAYWHY_HOME, or an empty database.")
        with _sqlite(Path(archive.extract(DATABASE, folder))) as copy:
            for name in _stored_files(copy):
                if not default_storage.exists(name):
                    with archive.open(FILES + name) as source:
                        default_storage.save(name, File(source))
            rows = _copy_rows(copy, DEFAULT_DB_ALIAS)
        if "SAYWHY_SECRET_KEY" not in os.environ:
            archive.extract(KEY, settings.HOME)
    return rows


@contextmanager
def _open(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise InputError(f"there is no file {path}.")
    try:
        with zipfile.ZipFile(path) as archive:
            if json.loads(archive.read(MANIFEST))["format"] > FORMAT:
                raise InputError(f"{path} comes from a newer Saywhy. Upgrade, then restore it.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, json.JSONDecodeError, KeyError) as error:  # the last: a file is missing
        raise InputError(f"{path} is damaged, or is not a Saywhy backup: {error}.") from None


@contextmanager
def _connected(alias: str, database: dict[str, Any]) -> Iterator[str]:
    connections.settings[alias] = connections.configure_settings({DEFAULT_DB_ALIAS: database})[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


@contextmanager
def _sqlite(path: Path) -> Iterator[str]:
    """The database at `path`, brought up to this release."""
    with _connected("backup", {"ENGINE": "django.db.backends.sqlite3", "NAME": path}) as alias:
        loader = MigrationLoader(connections[alias])
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise InputError("the backup comes from a newer Saywhy. Upgrade, then restore it.")
        call_command("migrate", database=alias, verbosity=0, skip_checks=True)
        yield alias


@contextmanager
def _snapshot() -> Iterator[str]:
    """The site's database as it is now, without holding up those who write to it."""
    live = connections[DEFAULT_DB_ALIAS]
    options = live.settings_dict["OPTIONS"] | ({"transaction_mode": "DEFERRED"} if live.vendor == "sqlite" else {})
    with _connected("snapshot", live.settings_dict | {"OPTIONS": options}) as alias, transaction.atomic(alias):
        if live.vendor == "postgresql":
            connections[alias].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield alias


def _tables() -> list[type[models.Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _stored_files(alias: str) -> Iterator[str]:
    for model in _tables():
        for field in model._meta.fields:
            if isinstance(field, models.FileField):
                yield from filter(None, model._base_manager.using(alias).values_list(field.name, flat=True))


def _copy_rows(source: str, target: str) -> int:
    """Replace all of the target's rows. Plain INSERTs keep the timestamps that saving a model would renew."""
    connection, tables, count = connections[target], _tables(), 0
    quote = connection.ops.quote_name
    with transaction.atomic(target), connection.cursor() as cursor:
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [m._meta.db_table for m in tables]))
        for model in tables:
            fields = model._meta.local_concrete_fields
            columns, blanks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
            rows = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
            prepared = (
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
                for row in rows.iterator(BATCH)
            )
            while batch := list(islice(prepared, BATCH)):
                cursor.executemany(insert, batch)
                count += len(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
    return count
