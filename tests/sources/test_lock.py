import hashlib
from pathlib import Path

import pytest

from cluster.support import HUMAN, MOUSE, suture
from suture.core.config import load
from suture.core.errors import SutureError
from suture.sources.fetch import retrieve
from suture.sources.history import History
from suture.sources.locator import Locator
from suture.sources.lockfile import LOCK, write_lock
from suture.sources.source import Source
from suture.sources.store import Releases
from suture.sources.tracking import Tracker

TASKS = {"t": {"source": "a", "target": "a"}}


def run(origin, **settings):
    """Retrieve and lock one ontology as a run would, and return its content."""
    config = load({"ontologies": {"a": origin}, "tasks": TASKS} | settings)
    tracker = Tracker(Locator(config), "work/{ontology}")
    found = tracker.use(config["ontologies"]["a"])
    if not found.path.exists():
        retrieve(found.source, found.path, config["mirror"])
    tracker.finish(["t"])
    return found.path.read_bytes()


def test_another_machine_follows_the_locked_redirect(upstream, monkeypatch):
    def latest(release):
        return lambda request: request.answer(302, headers={"Location": f"/{release}/a.obo"})

    upstream.files |= {"a.obo": latest("v1"), "v1/a.obo": b"one", "v2/a.obo": b"two"}
    run(f"{upstream.url}/a.obo")
    lock = str(LOCK.absolute())
    upstream.files["a.obo"] = latest("v2")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert run(f"{upstream.url}/a.obo", lock=lock) == b"one"
    assert run(f"{upstream.url}/a.obo") == b"two"


def test_the_lock_wins_over_a_config_that_has_moved_on(upstream):
    upstream.files |= {"v1.obo": b"one", "v2.obo": b"two"}
    run(f"{upstream.url}/v1.obo?token=x")
    LOCK.rename("old.yaml")
    newer = {"from": f"{upstream.url}/v2.obo", "sha256": hashlib.sha256(b"two").hexdigest()}
    assert run(newer) == b"two"
    upstream.files.clear()
    assert run(newer, lock="old.yaml") == b"one"


def test_a_locked_local_file_that_changed_must_be_restored_or_mirrored():
    Path("a.obo").write_bytes(b"one")
    run("a.obo")
    Path("backup").mkdir()
    Path("a.obo").rename("backup/anything")
    Path("a.obo").write_bytes(b"two")
    with pytest.raises(SutureError, match=r"a\.obo: .*changed since the lock"):
        run("a.obo", lock=str(LOCK))
    assert run("a.obo", lock=str(LOCK), mirror="backup") == b"one"


def test_a_file_that_is_no_lock_of_this_task_is_refused():
    Path("config.yaml").write_text("seed: 1")
    write_lock("other.yaml", {"other": {}})
    for lock, message in [
        ("config.yaml", "not a lock file"),
        ("absent.yaml", "No such file"),
        ("other.yaml", "has no task t"),
    ]:
        with pytest.raises(SutureError, match=message):
            run("a.obo", lock=lock)


def test_a_snapshot_that_cannot_be_finished_is_not_a_baseline():
    Path("results").mkdir()
    Path("results/broken").symlink_to("absent")
    with pytest.raises(SutureError, match="could not keep the earlier results"):
        History("t").hold({}, {Path("exact"): Path("results")})
        History("t").take_snapshot()
    assert History("t").latest() is None


def test_a_folder_is_locked_by_the_names_and_content_of_its_files():
    Path("release/deep").mkdir(parents=True)
    Path("release/deep/concepts.txt").write_bytes(b"one")
    Path("release/again").symlink_to(".")

    def lock(**settings):
        config = load({"ontologies": {"a": "release"}, "tasks": TASKS} | settings)
        tracker = Tracker(Locator(config), "work/{ontology}")
        tracker.use(config["ontologies"]["a"])
        changed = tracker.changed_roles("t")
        tracker.finish(["t"])
        return changed

    lock()
    listing = f"{hashlib.sha256(b'one').hexdigest()}  deep/concepts.txt\n"
    assert hashlib.sha256(listing.encode()).hexdigest() in LOCK.read_text()
    Path("old.yaml").write_text(LOCK.read_text())
    Path("release/.DS_Store").touch()
    assert lock(lock="old.yaml") == []
    Path("release/deep/concepts.txt").write_bytes(b"two")
    assert lock() == ["source", "target"]
    with pytest.raises(SutureError, match=r"release: wrong checksum.*Restore"):
        lock(lock="old.yaml")


@pytest.mark.parametrize(
    ("main", "content", "other"),
    [("CONCEPT.csv", "concept_id\n", "CONCEPT_SYNONYM.csv"), ("a.obo", "import: b.obo\n", "b.obo")],
)
def test_the_files_that_an_ontology_brings_in_are_locked_and_followed(main, content, other):
    def changed():
        config = load({"ontologies": {"a": main}, "tasks": TASKS})
        return Tracker(Locator(config), "work/{ontology}").changed_roles("t")

    Path(main).write_text(content)
    run(main)
    for change in (
        lambda: Path(other).write_text("one"),
        lambda: Path(other).write_text("two"),
        Path(other).unlink,
    ):
        change()
        assert changed() == ["source", "target"]
        with pytest.raises(SutureError, match=f"not those of the lock: {other}"):
            run(main, lock=str(LOCK))
        run(main)
        assert changed() == []
        run(main, lock=str(LOCK))


def test_a_lock_that_does_not_list_imports_still_serves():
    Path("a.obo").write_text("import: b.obo\n")
    Path("b.obo").write_text("one")
    entry = {"from": "a.obo", "sha256": hashlib.sha256(b"import: b.obo\n").hexdigest()}
    write_lock("old.yaml", {"t": {"source": entry, "target": entry}})
    run("a.obo", lock="old.yaml")
    assert f"b.obo: {hashlib.sha256(b'one').hexdigest()}" in LOCK.read_text()


def test_no_secret_in_a_path_is_printed_or_left_where_others_can_read_it(upstream):
    tokens = "Zq8xK2mP9vL4", "Xh3kD9sW2bN6", "Yt5rE7uJ1mC4"
    upstream.files |= {
        f"s/{tokens[0]}/mouse.obo": MOUSE.read_bytes(),
        tokens[1]: lambda request: request.answer(302, headers={"Location": f"/{tokens[2]}/h.owl"}),
        f"{tokens[2]}/h.owl": HUMAN.read_bytes(),
    }
    words = ["match", *(f"{upstream.url}/{path}" for path in [*upstream.files][:2])]
    words += ["--method", "exact", "--out"]
    locked = ["--", "--config", f"lock={Path('a', LOCK).absolute()}"]
    results = [suture(*words, "a"), suture("update", "a"), suture(*words, "b", *locked)]
    upstream.files.clear()
    results.append(suture(*words, "c"))
    assert [result.returncode for result in results] == [0, 0, 0, 1]
    paths = [*Path().rglob("*")]
    open_files = [path for path in paths if path.is_file() and path.stat().st_mode & 0o077]
    told = {path: f"{path}{path.read_bytes()}" for path in open_files}
    told |= {n: result.stdout + result.stderr for n, result in enumerate(results)}
    assert [place for place, text in told.items() if any(t in text for t in tokens)] == []


def test_a_lock_and_a_download_of_0_1_0_with_a_token_still_serve(upstream):
    old, new = (f"{upstream.url}/{name}.obo" for name in ("Zq8xK2mP9vL4", "Xh3kD9sW2bN6"))
    upstream.files |= {"Zq8xK2mP9vL4.obo": b"one", "Xh3kD9sW2bN6.obo": b"two"}
    entry = {"from": old, "sha256": hashlib.sha256(b"one").hexdigest()}
    write_lock("old.yaml", {"t": {"source": entry}})
    assert run(new, lock="old.yaml") == b"one"
    assert "Zq8x" not in LOCK.read_text()

    assert run(old) == b"one"
    folder = Releases(Source(old)).folder
    (folder / "1/download.obo").rename(folder / "1/Zq8xK2mP9vL4.obo")
    folder.rename(folder.with_name(folder.name.replace("download", "Zq8xK2mP9vL4")))
    upstream.files.clear()
    assert run(old) == b"one"
