"""Copying a SQLite site into PostgreSQL, row for row and in one transaction."""

from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from stratego_stats.operating.side_database import SIDE, upgraded

_ROWS_AT_ONCE = 50  # few, since each may be a photo


def copy_site(file: Path) -> None:
    """Replaces all that the database holds. The file is migrated first, and so is changed."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with upgraded(file), transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:  # in any order, since foreign keys are checked at the end
            _copy_table(model)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")


def _copy_table(model: type[Model]) -> None:
    """Not by bulk_create, which would stamp each row with the present time."""
    fields = model._meta.local_concrete_fields
    quote = connection.ops.quote_name
    names = [field.attname for field in fields]
    rows = model._base_manager.using(SIDE).order_by("pk").values_list(*names)
    columns = ", ".join(quote(str(field.column)) for field in fields)
    try:
        with (
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
        ):
            for row in rows.iterator(_ROWS_AT_ONCE):
                values = zip(fields, row, strict=True)
                copy.write_row([field.get_db_prep_save(v, connection) for field, v in values])
    except DatabaseError as error:
        message = _("Nothing was moved, since PostgreSQL refuses a row of %(table)s: %(reason)s")
        raise CommandError(message % {"table": model._meta.db_table, "reason": error}) from error
