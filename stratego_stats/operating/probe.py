"""The container's health check. It runs twice a minute, and so does not load Django."""

import os
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException


def main() -> None:
    port = int(os.environ.get("STRATEGO_PORT", "").strip() or 8000)
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=8)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            if response.status != 200:
                sys.exit(f"{response.status}: {response.read(200).decode(errors='replace')}")
    except (OSError, HTTPException) as error:
        sys.exit(f"The site does not answer on port {port}: {error}")


if __name__ == "__main__":
    main()
