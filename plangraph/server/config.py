"""What the local server is told before it starts: its ports, its settings and its password."""

import hashlib
import math
import os
import secrets
import socket
import sys
from contextlib import ExitStack

from plangraph.errors import PlangraphError
from plangraph.server.address import DEFAULT_USER
from plangraph.server.home import LOOPBACK, Home, Record, write_private

_HASH_ROUNDS = 1024


def idle_minutes() -> float:
    text = os.environ.get("PLANGRAPH_IDLE_MINUTES", "").strip() or "60"
    try:
        minutes = float(text)
    except ValueError:
        minutes = math.nan
    if not 0 <= minutes < math.inf:
        raise PlangraphError(f"PLANGRAPH_IDLE_MINUTES must be a number of minutes, or 0 for never, not {text!r}")
    return minutes


def choose_ports(previous: Record | None) -> tuple[int, int]:
    """Free Bolt and HTTP ports: the previous ones if possible, since Browser keeps its settings by address."""
    with ExitStack() as held:

        def claim(wanted: int) -> int:
            listener = held.enter_context(socket.socket())
            if wanted and sys.platform != "win32":
                # The connections of a server that has just stopped linger, but do not keep Neo4j from the port.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                listener.bind((LOOPBACK, wanted))
            except OSError:
                listener.bind((LOOPBACK, 0))
            return int(listener.getsockname()[1])

        return claim(previous.bolt_port if previous else 0), claim(previous.http_port if previous else 0)


def shared_settings(bolt_port: int) -> dict[str, str]:
    """The settings that a server in a container gets too. A test holds compose.yaml to them."""
    bolt = f"{LOOPBACK}:{bolt_port}"
    return {
        "server.bolt.advertised_address": bolt,
        "server.http_enabled_modules": "BROWSER",
        "server.memory.pagecache.size": "256m",
        "server.memory.query_cache.per_db_cache_num_entries": "2000",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # A read transaction does not refuse LOAD CSV. These two keep it from files and from addresses.
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
        # The default header lets Browser load scripts from third parties.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; font-src 'self' data:; "
            f"connect-src 'self' ws://{bolt} http://{bolt}"
        ),
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
    }


def write_settings(home: Home, record: Record) -> None:
    settings = shared_settings(record.bolt_port) | {
        "server.default_listen_address": LOOPBACK,
        "server.bolt.listen_address": f"{LOOPBACK}:{record.bolt_port}",
        "server.http.listen_address": f"{LOOPBACK}:{record.http_port}",
        "server.http.advertised_address": f"{LOOPBACK}:{record.http_port}",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # else a stop takes ten seconds
    }
    for name in ("conf", "logs", "web"):
        (home.folder / name).mkdir(exist_ok=True)
    lines = ["# plangraph writes this file anew at every start.", *(f"{k}={v}" for k, v in settings.items()), ""]
    (home.folder / "conf" / "neo4j.conf").write_text("\n".join(lines), encoding="ascii")


def provide_password(home: Home) -> None:
    """Generate the password of a new store, and leave its hash where Neo4j looks when it creates the first user.

    `neo4j-admin dbms set-initial-password` writes the same file, at the cost of starting one more JVM.
    """
    password = home.password()
    if not password:
        password = secrets.token_hex(16)
        write_private(home.password_file, password + "\n")
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(_HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    folder = home.folder / "data" / "dbms"
    folder.mkdir(parents=True, exist_ok=True)
    write_private(folder / "auth.ini", f"{DEFAULT_USER}:SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}:\n")
