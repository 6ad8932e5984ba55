"""A test runs in one transaction that is never committed. This has the site behave as if."""

from contextlib import contextmanager

from django.db import connection, transaction

_leave = transaction.Atomic.__exit__


def leave_and_commit(block, *exception):
    """In place of `Atomic.__exit__`: run the callbacks when the site's outermost block ends."""
    _leave(block, *exception)
    blocks = connection.atomic_blocks
    if blocks and all(outer._from_testcase for outer in blocks):
        callbacks = connection.run_on_commit
        connection.run_on_commit = []
        for _savepoints, callback, _is_robust in callbacks:
            callback()


def on_commit(function, using=None, robust=False):
    """In place of Django's, which outside a transaction calls the function at once."""
    with transaction.atomic():
        connection.on_commit(function, robust)


@contextmanager
def rolled_back():
    """A test's transaction within the test's, for one example or one attempt."""
    block = transaction.atomic()
    block._from_testcase = True
    with block:
        yield
        transaction.set_rollback(True)


class Killed(BaseException):
    """Nothing in the site catches it, and every open transaction is rolled back, as by a kill."""


@contextmanager
def killed_at(query):
    """Stops what runs inside at that query, counted from 1. Gives a list that says if it did."""
    queries = []
    kills = []

    def count(execute, sql, *rest):
        if "SAVEPOINT" not in sql:
            queries.append(sql)
            if len(queries) >= query:
                raise Killed
        return execute(sql, *rest)

    try:
        with connection.execute_wrapper(count):
            yield kills
    except Killed:
        kills.append(queries[-1])
