"""Splits an OBO file into its stanzas' `tag: value` clauses, a column at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.core.progress import progress
from suture.ontology.limits import Unreadable

BLOCK_CHARACTERS = 1 << 20

HEADER = "header"
TAG = re.compile(r"[\w-]+")
# A final backslash joins the next line to its own, unless that means something by itself.
CONTINUATIONS = re.compile(r"\\(?:(?<=\\)[ \t]*\n\s*+(?![\w-]+[ \t]*:|[\[!#]).*\S)+")
WHOLE_QUOTE = re.compile(r'"(?:[^"\\]++|\\.)*+"')
CLAUSES = pa.schema({"stanza": pa.int64(), "value": pa.string()})


class Stanzas:
    """The stanzas are numbered in the order of the file, from 0 for its header."""

    def __init__(self, text: IO[str], tags: Collection[str], skipped: Counter[str]) -> None:
        """Only the clauses with one of these tags are kept."""
        self.kinds, self.first_lines = [HEADER], [0]
        self._clauses: defaultdict[str, list[pa.RecordBatch]] = defaultdict(list)
        lines = 0
        for block in progress(_blocks(text), "reading megabytes"):
            lines += self._split(block, lines, tags, skipped)

    def clauses(self, tag: str) -> pa.Table:
        """Each `value` with its `stanza`, in the order of the file."""
        return pa.Table.from_batches(self._clauses[tag], CLAUSES)

    def _split(self, block: str, before: int, tags: Collection[str], skipped: Counter[str]) -> int:
        lines = pc.split_pattern(pa.array([block]), "\n").values
        halves = pc.split_pattern(lines, ":", max_splits=1)
        starts = halves.offsets.to_numpy()
        has_colon = np.diff(starts) > 1
        # A file has few distinct starts of a line, and each is looked at once.
        heads = halves.values.take(starts[:-1]).dictionary_encode()
        words = [head.strip().lower() for head in heads.dictionary.to_pylist()]
        word_at = heads.indices.to_numpy()

        is_heading = np.array([word.startswith("[") for word in words])[word_at]
        stanza_at = np.cumsum(is_heading) + len(self.kinds) - 1
        kinds = [word[1:].partition("]")[0].strip() for word in words]
        self.kinds += [kinds[at] for at in word_at[is_heading].tolist()]
        self.first_lines += (np.flatnonzero(is_heading) + before + 1).tolist()

        for tag in set(words).intersection(tags):
            at = np.flatnonzero(np.array([word == tag for word in words])[word_at] & has_colon)
            values = pc.utf8_trim_whitespace(halves.values.take(starts[at] + 1))
            self._clauses[tag].append(pa.record_batch([stanza_at[at], values], schema=CLAUSES))

        is_tag = np.array([bool(TAG.fullmatch(word)) for word in words])[word_at]
        is_blank = np.array([not word for word in words])[word_at]
        is_comment = np.array([word.startswith(("!", "#")) for word in words])[word_at]
        is_sound = is_heading | is_comment | np.where(has_colon, is_tag, is_blank)
        skipped["lines that are not `tag: value`"] += int((~is_sound).sum())
        return len(lines) - 1


def _blocks(text: IO[str]) -> Iterator[str]:
    """Whole lines, with those that are continued made one."""
    while block := text.read(BLOCK_CHARACTERS) + text.readline():
        while block.endswith("\\\n") and (line := text.readline()):
            block += line
        if _is_cut_off(block[block.rfind("\n") + 1 :]):
            raise Unreadable("it is cut off in the middle of a line. Download or copy it again.")
        yield CONTINUATIONS.sub(_joined, block)


def _joined(continuations: re.Match[str]) -> str:
    parts = continuations[0].split("\n")
    # The lines below keep their numbers.
    return " ".join(part.strip().removesuffix("\\") for part in parts) + "\n" * (len(parts) - 1)


def _is_cut_off(last_line: str) -> bool:
    """OBO has no end marker, so only an unfinished last line can give a short file away."""
    if last_line.lstrip()[:1] in ("", "!", "#"):
        return False
    tag, _, value = (part.strip() for part in last_line.partition(":"))
    if value.startswith('"'):
        return not WHOLE_QUOTE.match(value) or value.count("[") > value.count("]")
    return not value or value.endswith(":") or tag == "id"
