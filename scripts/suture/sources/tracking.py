"""Follows the files of a config's tasks from run to run: updates, locks and baselines."""

__lazy_modules__ = ["suture.sources.update"]

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from suture.core.errors import SutureError
from suture.sources.history import History, Snapshot
from suture.sources.locator import Located, Locator, Spec, identity
from suture.sources.lockfile import (
    LOCK,
    READ_WITH,
    Entry,
    differing_files,
    entry_of,
    files_of,
    last_lock,
    ontologies_of,
    write_lock,
)
from suture.sources.source import Source
from suture.sources.store import Releases
from suture.sources.update import update

# Another of these gives the same results, so that is no reason for a new baseline.
BYSTANDERS = ("baseline", "submissions.")


class Tracker:
    def __init__(self, locator: Locator, tables: str) -> None:
        """`tables` is the folder of a parsed ontology, with `{ontology}` for its name."""
        self.locator = locator
        self.tables = tables
        self.tasks = locator.config["tasks"]
        self.files = {name: files_of(locator.config, task) for name, task in self.tasks.items()}
        self.lock = last_lock()
        self._used: dict[str, Located] = {}
        self._changed: dict[str, list[str]] = {}

    def use(self, spec: Spec) -> Located:
        """Locate a file that a job of this run reads. It is the same file for the whole run."""
        if (key := identity(spec)) not in self._used:
            self._used[key] = self.locator.locate(spec)
        return self._used[key]

    def local_files(self) -> list[Path]:
        """The user's files that the jobs of this run read, imported ones included."""
        return [found.path for found in self._used.values() if found.in_place]

    def check_upstream(self, tasks: list[str], reader_keys: Iterable[str]) -> Iterator[str]:
        """Fetch new releases of the tracking sources that we hold, and say how each stands."""
        sources: dict[Source, Spec | None] = {}
        for name in tasks:
            for role, spec in self.files[name].items():
                source = self.locator.source(spec)
                if source.remote and not source.sha256 and Releases(source).wanted().exists():
                    sources.setdefault(source, None)
                    if role in ontologies_of(self.tasks[name]):
                        sources[source] = {key: spec[key] for key in reader_keys}
        for source, reading in sources.items():
            yield update(source, reading)
        changed = {name: roles for name in tasks if (roles := self.changed_roles(name))}
        for name, roles in changed.items():
            yield f"{name}: changed since its last run: {', '.join(roles)}"
        if self.lock and not changed:
            yield "nothing new to align"

    def changed_roles(self, task: str) -> list[str]:
        """The files of a task's last finished run that have other content now."""
        if task not in self._changed:
            self._changed[task] = []
            for role, entry in self.lock.get(task, {}).items():
                # If a job needs a file that is missing, the user hears of it from there.
                with suppress(SutureError):
                    spec = None if role.startswith(BYSTANDERS) else self.files[task].get(role)
                    if spec and self._differs(self.locator.locate(spec), entry):
                        self._changed[task].append(role)
        return self._changed[task]

    def _differs(self, found: Located, entry: Entry) -> bool:
        if found.sha256 != entry["sha256"]:
            return True
        return READ_WITH in entry and bool(differing_files(entry, self.locator.read_with(found)))

    def needs_snapshot(self, task: str) -> bool:
        return bool(self.changed_roles(task)) and not History(task).in_update()

    def baseline(self, task: str, method: str, mappings: Path) -> Path | None:
        """The snapshot that holds the earlier `mappings`, or that will once the run starts."""
        history = History(task)
        if self.needs_snapshot(task):
            if history.is_holding():
                mappings = Snapshot(history.last_good).mappings(method)
            return history.upcoming() if mappings.exists() else None
        latest = history.latest()
        return latest if latest and Snapshot(latest).mappings(method).exists() else None

    def locked_tables(self, task: str) -> dict[str, Path]:
        """Where the source and the target of the task's last finished run were parsed to."""
        return {
            role: Path(self.tables.format(ontology=entry["ontology"]))
            for role, entry in self.lock[task].items()
            if role in ("source", "target")
        }

    def finish(self, tasks: list[str]) -> None:
        """Record that these tasks' results are now those of the files that this run used."""
        finished = {task: dict(self._entries(task)) for task in tasks}
        given = self.locator.config["lock"]
        is_input = given and LOCK.exists() and LOCK.samefile(Path(given).expanduser())
        if (lock := self.lock | finished) != self.lock and not is_input:
            write_lock(LOCK, dict(sorted(lock.items())))
        for task in tasks:
            History(task).finish()

    def _entries(self, task: str) -> Iterator[tuple[str, Entry]]:
        names = ontologies_of(self.tasks[task])
        for role, spec in self.files[task].items():
            if (found := self._used.get(identity(spec))) is not None:
                about = {} if found.in_place else Releases(found.source).about(found.path)
                tables = Path(self.tables.format(ontology=names[role])) if role in names else None
                if sha256 := found.sha256 or about.get("sha256"):
                    entry = entry_of(found.source, sha256, about, tables)
                    if tables and found.in_place:
                        entry[READ_WITH] = self.locator.read_with(found)
                    yield role, entry
