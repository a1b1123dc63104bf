"""Configuring the local server before it starts: its ports, its settings and where Browser is."""

import math
import os
import re
import socket
import zipfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from plangraph.model.errors import PlangraphError
from plangraph.server.home import LOOPBACK, Home, LastStart


def idle_minutes() -> float:
    text = os.environ.get("PLANGRAPH_IDLE_MINUTES", "").strip() or "60"
    try:
        minutes = float(text)
    except ValueError:
        minutes = math.nan
    if not 0 <= minutes < math.inf:
        raise PlangraphError(f"PLANGRAPH_IDLE_MINUTES must be a number of minutes, or 0 for never, not {text!r}")
    return minutes


def choose_ports(previous: LastStart | None) -> tuple[int, int]:
    """Free Bolt and HTTP ports: the previous ones if possible, since Browser keeps its settings by address."""
    with ExitStack() as held:

        def claim(wanted: int) -> int:
            try:
                listener = socket.create_server((LOOPBACK, wanted))
            except OSError:
                listener = socket.create_server((LOOPBACK, 0))
            return int(held.enter_context(listener).getsockname()[1])

        return claim(previous.bolt_port if previous else 0), claim(previous.http_port if previous else 0)


def shared_settings(bolt_port: int) -> dict[str, str]:
    """The settings that a server in a container gets too. A test holds compose.yaml to them."""
    bolt = f"{LOOPBACK}:{bolt_port}"
    return {
        "server.bolt.advertised_address": bolt,
        "server.http_enabled_modules": "BROWSER",
        "server.memory.pagecache.size": "256m",
        "server.memory.query_cache.per_db_cache_num_entries": "2000",
        # Else a query is compiled again after every large import, and for each size of its parameters.
        "dbms.cypher.min_replan_interval": "10m",
        "internal.cypher.use_parameter_size": "false",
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


def write_settings(home: Home, record: LastStart, extra: Mapping[str, str]) -> None:
    settings = shared_settings(record.bolt_port) | {
        "server.default_listen_address": LOOPBACK,
        "server.bolt.listen_address": f"{LOOPBACK}:{record.bolt_port}",
        "server.http.listen_address": f"{LOOPBACK}:{record.http_port}",
        "server.http.advertised_address": f"{LOOPBACK}:{record.http_port}",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # else a stop takes ten seconds
        "internal.dbms.dump_diagnostics": "false",
        "db.tx_log.rotation.size": "16m",  # Neo4j deletes only whole files of the log, which are 256 MB by default
        **extra,
    }
    for name in ("conf", "logs"):
        (home.folder / name).mkdir(exist_ok=True)
    lines = ["# plangraph writes this file anew at every start.", *(f"{k}={v}" for k, v in settings.items()), ""]
    (home.folder / "conf" / "neo4j.conf").write_text("\n".join(lines), encoding="ascii")


def install_browser(home: Home, jar: Path) -> None:
    """Neo4j serves Browser from the class path, but answers 404 if the jar's path has an accent or the like.

    It then gets the same files as a zip in its `web` folder, which it unpacks at every start.
    """
    copy = home.folder / "web" / "neo4j-browser.zip"
    copy.parent.mkdir(exist_ok=True)
    copy.unlink(missing_ok=True)
    if not re.fullmatch(r"[\w .:/-]+", jar.as_posix(), re.ASCII):
        with zipfile.ZipFile(jar) as source, zipfile.ZipFile(copy, "w") as target:
            for name in sorted(name for name in source.namelist() if name.startswith("browser/")):
                target.writestr(name, source.read(name))
