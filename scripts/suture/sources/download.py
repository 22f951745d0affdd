"""Downloads over HTTP, with retries, progress and conditional requests."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests

from suture import __version__
from suture.core.errors import SutureError
from suture.core.job import log
from suture.core.progress import progress_bar
from suture.core.redaction import redacted, without_secrets

# What the server said of a file: `etag`, `modified`, `length` and the `redirects` that led to it,
# and whether it came `chunked`, which marks its end as a length does.
Validators = dict[str, Any]

PAUSES = (0.5, 2.0)
LONGEST_PAUSE = 60
TIMEOUTS = (15, 60)
PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}
HEADERS = {"User-Agent": f"suture/{__version__}"}


def download(url: str, path: Path, known: Mapping[str, Any]) -> Validators | None:
    """Write `url` to `path`, or return None if it is still the file that `known` describes."""
    # "Not modified" would say nothing for a copy that may have been cut short.
    validators = _with_retries(url, path, known if is_whole(known) else {})
    if validators is None or is_whole(validators):
        return validators
    # The server just closed the connection, as it would in a fault. Two faults are less likely.
    second = path.with_name(f"{path.name}.again")
    try:
        again = _with_retries(url, second, {})
        if second.stat().st_size >= path.stat().st_size:
            second.replace(path)
            return again
        return validators
    finally:
        second.unlink(missing_ok=True)


def is_whole(validators: Mapping[str, Any]) -> bool:
    return bool(validators.get("chunked") or validators.get("length"))


def _with_retries(url: str, path: Path, known: Mapping[str, Any]) -> Validators | None:
    for pause in (*PAUSES, None):
        try:
            return _attempt(url, path, known)
        except requests.RequestException as error:
            # The exception's own text holds the URL, secrets and all.
            cause, passing, asked = _explain(error)
        if pause is None or not passing:
            break
        log.info("%s: %s; trying again", redacted(url), cause)
        time.sleep(min(max(pause, asked), LONGEST_PAUSE))
    raise SutureError(f"{redacted(url)}: {cause}.")


def _attempt(url: str, path: Path, known: Mapping[str, Any]) -> Validators | None:
    conditions = {}
    if known.get("etag"):
        conditions = {"If-None-Match": known["etag"]}
    elif known.get("modified"):
        conditions = {"If-Modified-Since": known["modified"]}
    with requests.get(url, headers=HEADERS | conditions, stream=True, timeout=TIMEOUTS) as reply:
        reply.raise_for_status()
        if reply.status_code == requests.codes.not_modified and conditions:
            if known.get("etag") or _same_date_and_length(url, known):
                return None
            return _attempt(url, path, {})
        validators = _validators(reply)
        bar = progress_bar(
            f"downloading {Path(urlsplit(redacted(url)).path).name}",
            total=int(validators["length"]) if validators["length"].isdigit() else None,
            unit="B",
            unit_scale=True,
        )
        with bar, path.open("wb") as file:
            for block in reply.iter_content(1 << 16):
                file.write(block)
                bar.update(reply.raw.tell() - bar.n if bar.total else len(block))
    return validators


def _same_date_and_length(url: str, known: Mapping[str, Any]) -> bool:
    """A server answers "not modified" for a different file too, if that has an older date."""
    reply = requests.head(url, headers=HEADERS, allow_redirects=True, timeout=TIMEOUTS)
    now = _validators(reply)
    return reply.ok and all(now[key] == known[key] for key in ("modified", "length"))


def _validators(reply: requests.Response) -> Validators:
    hops = [hop.url for hop in [*reply.history, reply][1:]]
    return {
        "etag": reply.headers.get("ETag", ""),
        "modified": reply.headers.get("Last-Modified", ""),
        "length": reply.headers.get("Content-Length", ""),
        "chunked": "chunked" in reply.headers.get("Transfer-Encoding", "").lower(),
        "redirects": [url for url in hops if url == without_secrets(url)],
    }


def _explain(error: requests.RequestException) -> tuple[str, bool, int]:
    """The cause, whether it may pass, and the seconds that the server asks us to wait."""
    if isinstance(error, requests.HTTPError) and (reply := error.response) is not None:
        wait = reply.headers.get("Retry-After", "")
        return (
            f"the server answered {reply.status_code} {reply.reason}",
            reply.status_code in PASSING_STATUSES,
            int(wait) if wait.isdigit() else 0,
        )
    causes = [
        (requests.exceptions.SSLError, "no secure connection could be made", True),
        (requests.Timeout, "the server did not answer in time", True),
        (requests.exceptions.ChunkedEncodingError, "the download was cut short", True),
        (requests.ConnectionError, "the server could not be reached", True),
        (requests.TooManyRedirects, "the server redirects without end", False),
        (Exception, f"the request failed ({type(error).__name__})", False),
    ]
    return next((cause, passing, 0) for kind, cause, passing in causes if isinstance(error, kind))
