"""Fetching jars from a Maven repository. Only a verified jar reaches the library folder."""

import os
import re
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from pathlib import Path
from threading import Event

from jgo.maven import MavenContext, PythonResolver

from plangraph.model.errors import PlangraphError
from plangraph.server.jars import Jar
from plangraph.terminal import notice
from plangraph.terminal.progress import working

_THREADS = 8
_PAUSES_BEFORE_ATTEMPTS = (0, 0.2, 1.0)
_SECONDS_OF_SILENCE = 30


class _Abandoned(Exception):
    """This download is no longer wanted."""


def download(jars: list[Jar], folder: Path, title: str) -> None:
    """The caller holds the folder's download lock."""
    total = sum(jar.size for jar in jars)
    notice(f"Fetching {title} ({max(total / 1e6, 0.1):.1f} MB) into {folder}")
    staging = folder / "partial"
    abandoned = Event()
    counts: list[int] = []  # threads can append without a lock

    def advance(count: int) -> None:
        if abandoned.is_set():
            raise _Abandoned
        counts.append(count)

    pool = ThreadPoolExecutor(_THREADS)
    try:
        with working(lambda: f"Fetching {title}: {sum(counts) / 1e6:.0f} of {total / 1e6:.0f} MB"):
            largest_first = sorted(jars, key=lambda jar: -jar.size)
            for fetch in as_completed([pool.submit(_fetch, jar, staging, advance) for jar in largest_first]):
                fetch.result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging, ignore_errors=True)


def _fetch(jar: Jar, staging: Path, advance: Callable[[int], None]) -> None:
    received = 0

    def receive(count: int) -> None:
        nonlocal received
        received += count
        if received > jar.size:
            raise RuntimeError("it is larger than the pinned jar")
        advance(count)

    mirror = os.environ.get("PLANGRAPH_MAVEN_MIRROR", "").strip().rstrip("/")
    maven = MavenContext(
        resolver=PythonResolver(progress_callback=lambda _name, _size: nullcontext(receive)),
        repo_cache=staging / jar.name,
        remote_repos={"mirror": mirror} if mirror else None,
        timeout=_SECONDS_OF_SILENCE,
    )
    artifact = maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(classifier=jar.classifier)
    for pause in _PAUSES_BEFORE_ATTEMPTS:
        advance(-received)
        received = 0
        time.sleep(pause)
        # jgo trusts any file that it finds, even half of one.
        shutil.rmtree(maven.repo_cache, ignore_errors=True)
        try:
            path = artifact.resolve()
        except (OSError, RuntimeError, ValueError, IndexError) as error:
            if isinstance(error, OSError) and error.errno:
                raise  # the disk's fault: the HTTP library's errors carry no number
            cause = _explain(error)
            continue
        if jar.matches(path):
            path.replace(staging.parent / jar.name)
            return
        cause = "its SHA-256 is not the pinned one"
    source = "the mirror in PLANGRAPH_MAVEN_MIRROR" if mirror else "Maven Central"
    raise PlangraphError(
        f"could not fetch {jar.name} from {source}: {cause}\n"
        "Run the command again to resume. Or set PLANGRAPH_MAVEN_MIRROR to a repository that you can reach, "
        "or PLANGRAPH_URI to a running Neo4j."
    )


def _explain(error: BaseException) -> str:
    """The innermost cause, without any password that the mirror's address holds."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    if "not found in remote repositories" in str(error):
        return "the repository does not have it, or refused it"
    return re.sub(r"[^\s/']*@", "", str(error)) or type(error).__name__
