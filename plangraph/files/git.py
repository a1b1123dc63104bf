"""The commit that a branch started from, and a copy of its files. Nothing here changes the repository."""

import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from plangraph.files.paths import repository_root
from plangraph.model.errors import PlangraphError
from plangraph.model.spelling import closest
from plangraph.terminal import shown_path, timings

# Inside a git hook these are set, and they may name another repository than the plan's.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
# Each of these would have a checkout write in the repository, or start a program.
_TURNED_OFF = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "core.splitIndex=false", "submodule.recurse=no")
_IN_ACTIONS = "In GitHub Actions, give actions/checkout `fetch-depth: 0`"


@dataclass(frozen=True)
class Checkout:
    """A repository's files as they were at a commit, in a temporary folder."""

    ref: str
    commit: str
    repository: Path
    folder: Path

    def path_of(self, path: Path) -> Path:
        """The copy of a path in the repository. Any other path stays as it is."""
        real = _real(path)
        return self.folder / real.relative_to(self.repository) if real.is_relative_to(self.repository) else path

    def name_of(self, path: Path) -> str:
        """For a message: the path of the working file that this is a copy of."""
        real = _real(path)
        return shown_path(self.repository / real.relative_to(self.folder) if real.is_relative_to(self.folder) else path)

    def moved_from(self, path: Path, *, mostly: bool = False) -> Path | None:
        """Where in the copy a file or folder stands that git sees as renamed since.

        One file shows where a folder went, unless it has to have moved `mostly`.
        """
        if not (real := _real(path)).is_relative_to(self.repository):
            return None
        renames = _git(self.repository, "diff-index", "-M", "--diff-filter=R", "--name-status", "-z", self.commit)
        fields, place = renames.split("\0"), real.relative_to(self.repository)
        origins: Counter[Path] = Counter()
        for old, new in zip(map(PurePath, fields[1::3]), map(PurePath, fields[2::3]), strict=True):
            if new.is_relative_to(place):
                kept = len(old.parts) - len(inside := new.relative_to(place).parts)
                if old.parts[kept:] == inside:
                    origins[self.folder.joinpath(*old.parts[:kept])] += 1
        moved = (origin for origin, count in origins.most_common() if not mostly or 2 * count > _files_in(origin))
        return next(moved, None)


@contextmanager
def merge_base_checkout(path: Path, ref: str) -> Iterator[Checkout]:
    """The repository around `path`, at the last commit that its working tree shares with `ref`.

    It is copied whole, since a reader may look anywhere around a plan.
    """
    if (repository := repository_root(path.resolve())) is None:
        raise PlangraphError("this is not in a git repository, so it has no base to compare with", shown_path(path))
    commit = _merge_base(repository, ref)
    with TemporaryDirectory(prefix="plangraph-base-") as temporary:
        # Under the same name, which some formats take for the project's.
        folder = Path(temporary).resolve() / "files" / repository.name
        folder.mkdir(parents=True)
        with timings.step("copy the base"):
            index = Path(temporary, "index")
            _git(repository, f"--work-tree={folder}", "read-tree", "--reset", "-u", commit, GIT_INDEX_FILE=str(index))
        # A search for settings ends here, as it does in the repository.
        (folder / ".git").mkdir()
        yield Checkout(ref, commit, repository, folder)


def _merge_base(repository: Path, ref: str) -> str:
    if not ref.strip() or "\0" in ref:
        raise PlangraphError("the base has to be a branch, a tag or a commit, such as origin/main")
    is_shallow = _git(repository, "rev-parse", "--is-shallow-repository") == "true"
    if not (head := _commit(repository, "HEAD")):
        raise PlangraphError("this branch has no commit yet, so it has no base to compare with")
    if not (tip := _commit(repository, ref)):
        raise PlangraphError(f"git knows no commit '{ref}' here{_how_to_find(repository, ref, is_shallow)}")
    # During a merge, the working tree already holds the other side's work.
    heads = filter(None, (head, _commit(repository, "MERGE_HEAD")))
    base = _git(repository, "merge-base", tip, *heads, may_find_nothing=True)
    # Where history is cut off on the way to that commit, a later one may lie behind the cut.
    if is_shallow and base not in (tip, head):
        if not base or _git(repository, "rev-list", "--max-parents=0", tip, head, f"^{base}"):
            cause = f"this clone is too shallow to tell where the branch left '{ref}'"
            raise PlangraphError(f"{cause}. Run `git fetch --unshallow`. {_IN_ACTIONS}")
    elif not base:
        raise PlangraphError(f"this branch shares no commit with '{ref}', so it has no base to compare with")
    return base


def _commit(repository: Path, ref: str) -> str:
    """Empty when there is none."""
    verify = ("rev-parse", "--verify", "--quiet", "--end-of-options")
    found = _git(repository, *verify, ref, may_find_nothing=True)
    return "" if found[:1] in ("", "^") else _git(repository, *verify, f"{found}^{{commit}}", may_find_nothing=True)


def _how_to_find(repository: Path, ref: str, is_shallow: bool) -> str:
    known = _git(repository, "for-each-ref", "--format=%(refname:short)").split("\n")
    if near := next((name for name in known if name.endswith(f"/{ref}")), None) or closest(ref, known, 0.85):
        return f"; did you mean '{near}'?"
    if not (remotes := _git(repository, "remote").split()):
        return "; `git branch` lists the branches"
    remote = next((name for name in remotes if ref.startswith(f"{name}/")), None)
    fetch = ["git", "fetch", *["--unshallow"] * is_shallow]
    if remote:
        fetch += [remote, f"{ref.removeprefix(f'{remote}/')}:refs/remotes/{ref}"]
    elif not any(sign in ref for sign in "~^") and not all(sign in "0123456789abcdef" for sign in ref):
        fetch += ["origin" if "origin" in remotes else remotes[0], f"{ref}:{ref}"]
    return f". If it has not been fetched, run `{shlex.join(fetch)}`. {_IN_ACTIONS}"


def _git(repository: Path, *arguments: str, may_find_nothing: bool = False, **variables: str) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    environment |= {"GIT_LFS_SKIP_SMUDGE": "1", **variables}
    command = ["git", *(word for setting in _TURNED_OFF for word in ("-c", setting)), *arguments]
    try:
        done = subprocess.run(command, cwd=repository, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError as error:
        raise PlangraphError("comparing with a base needs git, which is not on the PATH") from error
    if done.returncode not in (0, int(may_find_nothing)):
        raise PlangraphError(f"git could not read the base: {os.fsdecode(done.stderr).strip()}", shown_path(repository))
    return os.fsdecode(done.stdout).rstrip("\n")


def _real(path: Path) -> Path:
    """A link to a file is not followed: the folder that it stands in is the plan's root."""
    return path.resolve() if path.is_dir() else path.absolute().parent.resolve() / path.name


def _files_in(folder: Path) -> int:
    return sum(len(names) for _, _, names in os.walk(folder))
