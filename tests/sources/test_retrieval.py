import bz2
import gzip
import hashlib
import io
import logging
import lzma
import os
import subprocess
import sys
import tarfile
import threading
import time
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import ROOT
from suture.core.config import load
from suture.core.errors import SutureError
from suture.core.files import open_content
from suture.core.redaction import redacted, without_secrets
from suture.sources import mirror
from suture.sources.digests import Digests
from suture.sources.fetch import local_copy
from suture.sources.locator import Locator
from suture.sources.source import Source, specs_in
from suture.sources.store import Releases, held_files

HEART = b"[Term]\nid: X:1\nname: heart\n"
LUNG = b"[Term]\nid: X:2\nname: lung\n"


def sha(content):
    return hashlib.sha256(content).hexdigest()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


PACKINGS = {
    "a.obo": HEART,
    "a.obo.gz": gzip.compress(HEART),
    "a.obo.bz2": bz2.compress(HEART),
    "a.obo.xz": lzma.compress(HEART),
    "a.zip": zipped({"a.obo": HEART, "__MACOSX/._a.obo": b"junk"}),
    "a.tar.gz": tarred({"data/a.obo.gz": gzip.compress(HEART)}),
}


def content_of(path):
    with open_content(path) as file:
        return file.read()


@pytest.mark.parametrize("name", PACKINGS)
@pytest.mark.parametrize("where", ["url", "path", "mirror"])
def test_the_checksum_is_of_the_content_however_it_is_packed(get, upstream, name, where):
    Path("data/deep").mkdir(parents=True)
    Path("data/deep", name).write_bytes(PACKINGS[name])
    upstream.files[name] = PACKINGS[name]
    origin = {"url": f"{upstream.url}/{name}", "path": f"data/deep/{name}"}
    spec = {"from": origin.get(where, f"{upstream.url}/other.obo"), "sha256": sha(HEART).upper()}
    path = get(spec, mirror="data" if where == "mirror" else None)
    assert content_of(path) == HEART
    assert (path.suffix == ".gz") == (path.read_bytes() != HEART)
    assert path.suffix in {"", ".obo", ".gz"}
    assert upstream.answers == ([200] if where == "url" else [])


def test_a_copy_for_the_python_interface_leaves_the_working_folder_alone(upstream):
    upstream.files["all.zip"] = zipped({"a.obo": HEART, "b.obo": LUNG})
    spec = {"from": f"{upstream.url}/all.zip", "member": "a.obo"}
    for _ in range(2):
        found = local_copy(spec, Locator(load({}), root=Path("cache")))
        assert (found.path.read_bytes(), found.sha256) == (HEART, sha(HEART))
    assert (os.listdir(), upstream.answers) == (["cache"], [200])


def test_a_local_file_stays_where_it_is(get):
    Path("é b.obo").write_bytes(HEART)
    assert get("é b.obo") == Path("é b.obo")
    assert get(Path("é b.obo").absolute().as_uri()) == Path("é b.obo").absolute()
    assert not Path("resources").exists()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_downloaded_once_for_all_its_members(get, upstream, pack):
    upstream.files["all"] = pack({"v1/heart.obo": HEART, "v1/lung.obo": LUNG})
    url = f"{upstream.url}/all"
    assert get({"from": url, "member": "v1/heart.obo"}).read_bytes() == HEART
    assert get({"from": url, "member": "Lung.obo", "sha256": sha(LUNG)}).read_bytes() == LUNG
    with pytest.raises(SutureError, match=r"no member is called liver.obo.*v1/heart.obo"):
        get({"from": url, "member": "liver.obo"})
    assert upstream.answers == [200]


def test_only_a_checksum_chooses_among_members_of_one_name(get):
    Path("all.zip").write_bytes(zipped({"old/a.obo": HEART, "new/a.obo": LUNG}))
    spec = {"from": "all.zip", "member": "a.obo"}
    with pytest.raises(SutureError, match="several members"):
        get(spec)
    assert get(spec | {"sha256": sha(HEART)}).read_bytes() == HEART


def test_a_replaced_local_archive_gives_its_new_member(get):
    for content in (HEART, LUNG):
        Path("all.zip").write_bytes(zipped({"a.obo": content}))
        assert get({"from": "all.zip", "member": "a.obo"}).read_bytes() == content


def test_workbooks_and_archives_of_several_files_are_given_whole(get, upstream):
    workbook = zipped({"[Content_Types].xml": b"<a/>"})
    upstream.files["terms.xlsx"] = workbook
    Path("all.zip").write_bytes(zipped({"a": HEART, "b": LUNG}))
    assert get(f"{upstream.url}/terms.xlsx").read_bytes() == workbook
    assert get("all.zip") == Path("all.zip")


def cut_short(request):
    request.answer(200, HEART[:9], {"Content-Length": len(HEART)})


@pytest.mark.parametrize(
    ("served", "cause", "requests"),
    [
        (None, "404", 1),
        (lambda request: request.answer(503), "503", 3),
        (cut_short, "cut short", 3),
        (gzip.compress(HEART)[:-9], "cut short", 1),
        (b"\n<!DOCTYPE html><title>Sign in</title>", "web page", 1),
        (b"", "empty", 1),
        (LUNG, f"expected {sha(HEART)}, found {sha(LUNG)}", 1),
    ],
)
def test_a_bad_download_is_named_and_leaves_nothing(get, upstream, caplog, served, cause, requests):
    caplog.set_level(logging.INFO, "suture")
    upstream.files["a.obo"] = served
    url = f"{upstream.url}/a.obo?apikey=hush".replace("//", "//me:hush@")
    spec = {"from": url, "sha256": sha(HEART)}
    with pytest.raises(SutureError, match=rf"a\.obo.*{cause}") as failure:
        get(spec)
    assert "hush" not in f"{failure.value} {caplog.text}"
    assert len(upstream.answers) == requests
    assert held_files() == []
    upstream.files["a.obo"] = HEART
    assert get(spec).read_bytes() == HEART


def test_xml_that_opens_with_many_comments_is_no_web_page(get, upstream):
    upstream.files["a.owl"] = b'<?xml version="1.0"?>' + b"<!-- <html> -->\n" * 60 + b"<rdf:RDF/>"
    assert get(f"{upstream.url}/a.owl").read_bytes() == upstream.files["a.owl"]


def test_a_passing_fault_is_retried(get, upstream):
    def once(request):
        upstream.files["a.obo"] = HEART
        cut_short(request)

    upstream.files["a.obo"] = once
    assert get(f"{upstream.url}/a.obo").read_bytes() == HEART


def test_a_kill_during_a_download_leaves_nothing_to_trust(get, upstream):
    content, killed = HEART * 20_000, threading.Event()

    def stall(request):
        request.answer(200, content[:200_000], {"Content-Length": len(content)})
        killed.wait(60)

    upstream.files["a.obo"] = stall
    url = f"{upstream.url}/a.obo"
    code = (
        "from suture.sources.fetch import Releases, Source, retrieve;"
        f"source = Source({url!r}); retrieve(source, Releases(source).wanted(), None)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT / "scripts")}
    with subprocess.Popen([sys.executable, "-c", code], env=environment) as process:
        while process.poll() is None and not any(p.stat().st_size for p in Path().rglob(".raw")):
            time.sleep(0.05)
        process.kill()
    killed.set()
    assert (process.returncode, held_files()) == (-9, [])
    upstream.files["a.obo"] = content
    assert get(url).read_bytes() == content
    assert not list(Path().rglob("*.partial"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("full", [".raw", "a.obo"])
def test_a_full_disk_is_named_and_leaves_nothing(get, upstream, full):
    upstream.files["a.obo"] = HEART
    url = f"{upstream.url}/a.obo"
    folder = Releases(Source(url)).folder
    room = folder.with_name(f".{folder.name}.partial")
    room.mkdir(parents=True)
    (room / full).symlink_to("/dev/full")
    with pytest.raises(SutureError, match=r"a\.obo: could not be saved.*No space left"):
        get(url)
    assert held_files() == []
    assert get(url).read_bytes() == HEART


def test_a_new_key_or_a_pin_downloads_nothing_again(get, upstream):
    upstream.files["get"] = HEART
    first = get(f"{upstream.url}/get?id=a&apikey=1")
    assert get(f"{upstream.url}/get?id=a&apikey=2") == first
    assert get({"from": f"{upstream.url}/get?id=a", "sha256": sha(HEART)}) == first
    assert upstream.answers == [200]
    assert get(f"{upstream.url}/get?id=b&apikey=1") != first


@given(st.text("abc123%:@!$&=-_", min_size=1))
def test_no_part_of_a_password_or_query_value_is_shown(secret):
    value = secret.replace("&", "%26")
    url = f"https://me:{secret}@example.org/a.obo?sig={value}&k={value}"
    assert redacted(url) == "https://example.org/a.obo?sig=...&k=..."
    assert repr(Source(url)) == redacted(url)


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/gh/owner/repo@v2/a.obo",
        "http://purl.obolibrary.org/obo/uberon/releases/2025-12-04/uberon.owl",
        "https://example.org/2024AB/icd10cm2024/HumanDiseaseOntologyFullRelease%202024v2.owl.gz",
        "https://example.org/SnomedCT_InternationalRF2_PRODUCTION_20240101T120000Z.zip",
        f"https://raw.githubusercontent.com/owner/repo/{'3f9a' * 10}/a.obo",
    ],
)
def test_a_lock_has_the_whole_of_a_plain_path_and_a_log_its_ends(url):
    assert without_secrets(url) == url
    assert redacted(url).split("/")[2:] in (
        url.split("/")[2:4],
        [url.split("/")[2], "...", url.split("/")[-1]],
    )


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("s/Zq8xK2mP9vL4/v2/a.obo", "s/.../v2/a.obo"),
        ("token/hunter/a.obo", "token/.../a.obo"),
        ("key=hunter/a.obo;jsessionid=hunter", ".../a.obo"),
        ("12345678-1234-1234-1234-123456789abc/a.obo", ".../a.obo"),
        (f"{'3f9a' * 10}/a.obo", ".../a.obo"),
        ("d/Zq8xK2mP9vL4.obo.gz", "d/....obo.gz"),
    ],
)
def test_a_token_in_a_path_is_left_out_even_of_a_lock(path, shown):
    assert without_secrets(f"https://example.org/{path}") == f"https://example.org/{shown}"


@pytest.mark.parametrize(
    ("given", "asked"), [("UBERON", "uberon.owl"), ("obo:new", "new.owl"), ("obo:ma.obo", "ma.obo")]
)
def test_obo_ids(get, upstream, given, asked):
    upstream.files[asked] = HEART
    assert get(given, obo_url=upstream.url).read_bytes() == HEART


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("mouse", "Did you mean mouse.obo"),
        ("muose.obo", "Did you mean mouse.obo"),
        ("ubreon", "obo:ubreon"),
        ("uberon.owl", "no such file"),
        ("ma", "Write ma.obo for the file"),
        ("ftp://127.0.0.1/a.obo", "only http and https"),
    ],
)
def test_a_mistyped_name_is_not_sent_to_the_network(get, upstream, given, message):
    Path("mouse.obo").touch()
    Path("ma.obo").touch()
    with pytest.raises(SutureError, match=message):
        get(given, obo_url=upstream.url)
    assert upstream.answers == []


def test_a_local_file_with_a_wrong_checksum_or_cut_short(get):
    Path("a.obo").write_bytes(LUNG)
    Path("a.obo.gz").write_bytes(gzip.compress(HEART)[:-9])
    with pytest.raises(SutureError, match=r"a\.obo: wrong checksum"):
        get({"from": "a.obo", "sha256": sha(HEART)})
    with pytest.raises(SutureError, match=r"a\.obo\.gz: damaged"):
        get("a.obo.gz")


def test_the_mirror_is_read_once_and_never_written(monkeypatch):
    folder = Path("mirror")
    folder.mkdir()
    (folder / "loop").symlink_to(".")
    for name, content in {"1": HEART, "2": LUNG, "3.gz": b"\x1f\x8bbroken"}.items():
        (folder / name).write_bytes(content)
    read, contents = [], mirror._contents
    monkeypatch.setattr(mirror, "_contents", lambda path: read.append(path) or contents(path))

    def find(content):
        found = mirror.find(folder, sha(content), "x", Path("cache"))
        return found and found[0].name

    assert [find(c) for c in (HEART, b"absent", LUNG, b"absent")] == ["1", None, "2", None]
    assert sorted(path.name for path in read) == ["1", "2", "3.gz"]
    assert sorted(os.listdir(folder)) == ["1", "2", "3.gz", "loop"]
    (folder / "1").write_bytes(b"absent")
    assert [find(HEART), find(b"absent")] == [None, "1"]


def test_an_edit_that_keeps_size_and_time_is_seen():
    path = Path("a.obo")
    for content in (b"one", b"two"):
        path.write_bytes(content)
        os.utime(path, (1, 1))
        assert Digests(Path("cache.json")).of(path) == sha(content)


def test_files_are_found_at_any_depth():
    task = {"reference": {"from": "r"}, "settings": {"lexicons": [{"from": "l"}], "seed": 0}}
    assert dict(specs_in(task)) == {
        "reference": {"from": "r"},
        "settings.lexicons.0": {"from": "l"},
    }


def test_a_pipe_is_refused(get):
    os.mkfifo("terms.obo")
    with pytest.raises(SutureError, match="it is a pipe"):
        get("terms.obo")
