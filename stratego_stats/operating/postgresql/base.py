"""Django's PostgreSQL backend, with a limit on lock waits and a pool that gets over a restart."""

import atexit
from typing import Any

from django.conf import settings
from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own check finds dead connections one by one, and sleeps after each."""
        connection = super().get_new_connection(conn_params)
        if self.pool:
            try:
                ConnectionPool.check_connection(connection)
            except OperationalError:
                self.pool.putconn(connection)
                self.pool.check()
                return super().get_new_connection(conn_params)
        return connection

    def _configure_connection(self, connection: Any) -> bool:
        """Once for each real connection. Not as a start-up option, which poolers refuse."""
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(f"SET lock_timeout = '{settings.LOCK_SECONDS}s'")
        return True  # Django then commits it


@atexit.register
def _close_pools() -> None:
    for pool in DatabaseWrapper._connection_pools.values():  # type: ignore[attr-defined]
        pool.close()
