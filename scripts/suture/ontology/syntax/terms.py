"""A plain table of terms: an id and a label in each row, and whatever else is known."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

import pandas as pd

from suture.core.files import StrPath
from suture.core.job import log
from suture.core.tables import Table, read_table, table_of
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.schemes import scheme_named
from suture.ontology.scope import NO, YES
from suture.ontology.syntax import robot, sniffing
from suture.ontology.vocabulary import CLASS, OBO, Role, as_prefix, expanded, squeezed

SCOPES = (Role.EXACT, Role.RELATED, Role.BROAD, Role.NARROW)
HEADINGS: dict[str, list[str]] = {
    "id": [
        *("id", "iri", "uri", "curie", "class id", "term id", "concept id"),
        *("identifier", "code", "concept code", "accession"),
    ],
    Role.LABEL: [
        *("label", "preferred label", "pref label", "preferred name", "preferred term"),
        *("A rdfs:label", "A label", "AL rdfs:label@en", "A skos:prefLabel"),
        *("rdfs:label", "name", "term", "term name", "term label", "class label", "concept name"),
    ],
    "synonyms": ["synonym", "alt label", "aliases", "alternative term", "alternative label"],
    **{
        scope: [f"{scope} synonyms", f"{scope} synonym", f"has {scope} synonym"] for scope in SCOPES
    },
    Role.PARENT: [
        *("parent", "parents", "parent id", "parent ids", "parent iri", "parent code"),
        *("is a", "subclass of", "superclass", "broader", "parent label", "parent name"),
    ],
    Role.PART_OF: ["part of", "BFO_0000050"],
    Role.DEFINITION: ["definition", "definitions", "def", "description"],
    Role.XREF: ["xrefs", "xref", "dbxrefs", "dbxref", "has dbxref", "database cross reference"],
    "cui": [],
    Role.DEPRECATED: ["obsolete", "is obsolete", "deprecated", "retired"],
    Role.STATUS: ["status", "concept status", "term status", "validity"],
    Role.RETIREMENT_REASON: ["invalid reason"],
    "active": ["active", "is active"],
    Role.REPLACED_BY: ["replaced by", "term replaced by", "IAO_0100001"],
}
SINGLE = (Role.LABEL, Role.DEFINITION, Role.STATUS, Role.RETIREMENT_REASON)
REFERENCES = (Role.PARENT, Role.PART_OF, Role.REPLACED_BY)

# What R, pandas, databases and people write for "nothing". Case counts, since Na is sodium.
PLACEHOLDERS = {
    *("", "-", "--", "–", "—", "?", "NA", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "NaN", "nan"),
    *("NULL", "Null", "null", "NONE", "None", "none", "\\N"),
}
ANSWERS = dict.fromkeys((*YES, "t"), True) | dict.fromkeys((*NO, "f", "n"), False)
OBO_SHORT_FORM = re.compile(r"[A-Za-z]+_\d{7}")
# Orphanet_558. With a shorter prefix, as in PR_12, it may well be the table's own id.
SHORT_FORM = re.compile(r"([A-Za-z]{4,})_([A-Z]?\d+)")
ID_MARKS = ":+,()*'"
CUI = re.compile(r"C\d{7}")
BAR = re.compile(r"[|\n]")
# The semicolon of "t(8;21)" separates nothing.
SEMICOLON = re.compile(r"\n|;(?![^()\[\]]{0,40}[)\]])")
REFORMATTED = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d{1,3}([,\s]\d{3})+")
GROUPED = re.compile(r"\d{1,3}([,.\s]\d{3})+")
# What is left of 1.10 once it has been a number.
CUT_DECIMAL = re.compile(r"\d+\.\d*[1-9]")
# Where a smaller share or number of the ids have several labels, those are taken for slips.
ROW_PER_NAME_SHARE, ROW_PER_NAME_IDS = 0.1, 3
# Between two CURIEs, IRIs or CUIs.
BETWEEN_IDS = re.compile(r"(?:, *| +)(?=[A-Za-z][\w.-]*:\S|C\d{7}\b)")
# pandas writes a column of whole numbers that has gaps as 12.0.
WHOLE_NUMBER = re.compile(r"(\d+\.0)?")


def read(source: StrPath | pd.DataFrame, name: str, facts: Facts) -> str:
    """Gives the kind of table that it was."""
    headings = dict(HEADINGS)
    headings[Role.EXACT] = [*facts.synonyms, *headings[Role.EXACT]]
    if isinstance(source, pd.DataFrame):
        path: StrPath = name
        table = table_of(source, name, headings, ["id", Role.LABEL])
    else:
        path, table = source, read_table(source, headings, ["id", Role.LABEL])
    if not table.rows:
        raise Unreadable("it has a header but no terms. Export the table again.")
    if _read_template(table, name, path, facts):
        return sniffing.ROBOT
    present = set(map(squeezed, table.header))
    facts.synonyms_found = {given for given in facts.synonyms if squeezed(given) in present}
    read_columns = {position for found in table.positions.values() for position in found}
    for position, heading in enumerate(table.header):
        if heading and position not in read_columns:
            facts.unread[heading] = sum(bool(row[position]) for row in table.rows)

    ids = _ids(table, facts)
    iris = [_iri(identifier, facts) if identifier else "" for identifier in ids]
    _check_reused_ids(table, ids, iris, path)
    _declare_prefix(iris, name, facts)
    for iri in filter(None, iris):
        facts.declare(iri)
    for role in SINGLE:
        # "NA" and "None" are fair labels.
        empty = {""} if role == Role.LABEL else PLACEHOLDERS
        cells = zip(iris, table.column(role), strict=True)
        facts.texts[role] += [(iri, text, "") for iri, text in cells if text not in empty]
    facts.texts[Role.DEPRECATED] += [(iri, str(flag), "") for iri, flag in _retired(table, iris)]
    _read_lists(table, iris, path, facts)
    if unknown := _read_references(table, ids, iris, facts):
        facts.skipped["references that name no single term of the table"] = len(unknown)
        log.warning(
            "%s: skipped %d references that are not the id or label of one term, such as %r.",
            *(path, len(unknown), unknown[0][:60]),
        )
    return sniffing.TABLE


def _read_template(table: Table, name: str, path: StrPath, facts: Facts) -> bool:
    """Read the table if it is a ROBOT template, whose first row may have any headings."""
    if robot.is_template(table.rows[0]):
        table = replace(table, header=table.rows[0], rows=table.rows[1:], lines=table.lines[1:])
    elif not robot.has_directive(table.header):
        return False
    ids = [row[table.header.index("ID")] for row in table.rows]
    _check_reused_ids(table, ids, [id_ and _iri(id_, facts) for id_ in ids], path)
    robot.read(table.header, table.rows, lambda identifier: _iri(identifier, facts), facts)
    _declare_prefix(facts.typed(CLASS), name, facts)
    return True


def _declare_prefix(iris: list[str], name: str, facts: Facts) -> None:
    if any(iri.startswith(facts.base) for iri in iris):
        facts.prefixes[as_prefix(name)] = facts.base


def _read_lists(table: Table, iris: list[str], path: StrPath, facts: Facts) -> None:
    def listed(column: str) -> list[tuple[str, str, str]]:
        return [
            (iri, text.strip(), "")
            for position in table.positions.get(column, ())
            for iri, texts in zip(
                iris, _lists(table, position, path, column in (Role.XREF, "cui")), strict=True
            )
            for text in texts
            if text
        ]

    for role in (*SCOPES, Role.XREF):
        facts.texts[role] += listed(role)
    # BioPortal lists the synonyms of all scopes together, beside a column for each scope.
    scoped = set(facts.texts_of(*SCOPES))
    facts.texts[Role.EXACT] += [name for name in listed("synonyms") if name not in scoped]
    cuis = [(iri, f"UMLS:{cui}", "") for iri, cui, _ in listed("cui") if CUI.fullmatch(cui)]
    facts.texts[Role.XREF] += cuis


def _ids(table: Table, facts: Facts) -> list[str]:
    ids = table.column("id")
    if all(map(WHOLE_NUMBER.fullmatch, ids)):
        ids = [identifier.removesuffix(".0") for identifier in ids]
    for number, (line, row) in enumerate(zip(table.lines, table.rows, strict=True)):
        if not ids[number] and row[table.positions[Role.LABEL][0]]:
            raise Unreadable(f"line {line} has a label but no id. Give it one, or remove the row.")
        if REFORMATTED.fullmatch(ids[number]):
            raise Unreadable(
                f"line {line} has the id {ids[number]}, which a spreadsheet has rounded"
                " or reformatted. Export the table again with its ids formatted as text."
            )
        is_note = " " in ids[number] and sum(map(bool, row)) == 1
        is_total = line == table.lines[-1] and ids[number].lower().rstrip(":") == "total"
        if not ids[number] or is_note or is_total:
            facts.skipped["rows that hold no term"] += 1
            ids[number] = ""
    return ids


def _check_reused_ids(table: Table, ids: list[str], iris: list[str], path: StrPath) -> None:
    """An id may have several labels only in a table that has a row for each name."""
    first: dict[str, tuple[int, str]] = {}
    reused: dict[str, str] = {}
    apart = []
    for row, (iri, label) in enumerate(zip(iris, table.column(Role.LABEL), strict=True)):
        if iri and label:
            first_row, first_label = first.setdefault(iri, (row, label))
            if first_row != row and squeezed(label) != squeezed(first_label):
                reused.setdefault(
                    iri,
                    f"lines {table.lines[first_row]} and {table.lines[row]} give the id"
                    f" {ids[row]} two labels, {first_label[:60]!r} and {label[:60]!r}.",
                )
                apart += [row] * (iris[row - 1] != iri)
    if not reused:
        return
    if apart and all(CUT_DECIMAL.fullmatch(ids[row]) for row in apart):
        raise Unreadable(
            f"{reused[iris[apart[0]]]} A spreadsheet may have cut the zero from {ids[apart[0]]}0."
            " Export the table again with its ids formatted as text, or put a term's rows together."
        )
    example = next(iter(reused.values()))
    are_most = len(reused) > max(1, len(first) / 2)
    if len(reused) < max(ROW_PER_NAME_IDS, ROW_PER_NAME_SHARE * len(first)) and not are_most:
        raise Unreadable(
            f"{example} Give each term its own id, or move a name to the column `synonyms`."
        )
    log.warning("%s: %s The table is read as having a row for each name of a term.", path, example)


def _retired(table: Table, iris: list[str]) -> Iterator[tuple[str, bool]]:
    """Whether each term is retired, where a column of yes and no says."""
    for column, retiring in ((str(Role.DEPRECATED), True), ("active", False)):
        # A cell may also repeat its heading, as "obsolete" does under Obsolete.
        answers = ANSWERS | dict.fromkeys(
            ("obsolete", "deprecated", "retired", "inactive"), retiring
        )
        answers["active"] = not retiring
        cells = table.column(column)
        # Where only the retired are marked, an empty cell is an answer too.
        blank_is_live = retiring and not PLACEHOLDERS.issuperset(cells)
        for iri, line, cell in zip(iris, table.lines, cells, strict=True):
            if iri and not cell and blank_is_live:
                yield iri, False
            elif iri and cell not in PLACEHOLDERS:
                answer = answers.get(cell.lower().removesuffix(".0"))
                if answer is None:
                    heading = table.header[table.positions[column][0]]
                    raise Unreadable(
                        f"line {line} has {cell[:60]!r} in the column '{heading}'."
                        " Write true or false there, or rename the column."
                    )
                yield iri, answer == retiring


def _iri(identifier: str, facts: Facts) -> str:
    if "://" in identifier:
        return identifier
    if OBO_SHORT_FORM.fullmatch(identifier):
        identifier = identifier.replace("_", ":")
    plain = expanded(quote(identifier, safe=ID_MARKS), {}, facts.base)
    short = SHORT_FORM.fullmatch(identifier)
    prefix, local = short.groups() if short else identifier.partition(":")[::2]
    if not local or not (scheme := scheme_named(prefix)):
        if local and "_" in prefix:
            # UMLS_STY stays where it is when UMLS moves.
            facts.moved[f"{OBO}{prefix}_"] = f"{OBO}{prefix}_"
        return plain
    # The prefix may come again, as in efo:EFO_0000400 and HGNC:HGNC:5.
    local = local.strip().removeprefix(f"{scheme.prefix}:")
    local = quote(local.removeprefix(scheme.namespace.rpartition("/")[2]), safe=ID_MARKS)
    facts.prefixes[prefix] = facts.prefixes[scheme.prefix] = scheme.namespace
    if (former := plain.removesuffix(local)) != scheme.namespace:
        facts.moved[former] = scheme.namespace
    return scheme.namespace + local


def _lists(table: Table, position: int, path: StrPath, holds_ids: bool) -> Iterator[list[str]]:
    """A column's cells, split at bars if it has any, and otherwise at semicolons."""
    cells = ["" if row[position] in PLACEHOLDERS else row[position] for row in table.rows]
    is_bioportal = "Semantic Types" in table.header
    separator = BAR if is_bioportal or any("|" in cell for cell in cells) else SEMICOLON
    if holds_ids:
        return (
            [id_ for part in separator.split(cell) for id_ in BETWEEN_IDS.split(part)]
            for cell in cells
        )
    with_comma = [cell for cell in cells if ", " in cell]
    is_common = 4 * len(with_comma) > sum(map(bool, cells))
    if is_common and not is_bioportal and not any(map(separator.search, cells)):
        log.warning(
            "%s: a cell such as %r in the column '%s' is read as one value. Separate several by |.",
            *(path, with_comma[0][:60], table.header[position]),
        )
    return (separator.split(cell) for cell in cells)


def _read_references(table: Table, ids: list[str], iris: list[str], facts: Facts) -> list[str]:
    """A term may refer to others by id or by label. Gives the references that lead nowhere."""
    unknown = []
    by_id = dict(zip(ids, iris, strict=True))
    by_label = defaultdict(set)
    for label, iri in zip(table.column(Role.LABEL), iris, strict=True):
        by_label[label.lower()].add(iri)
    by_lower_id = {identifier.lower(): iri for identifier, iri in by_id.items()}

    def resolved(text: str, separators: tuple[str, ...] = ("|", "\n", ";", ",")) -> list[str]:
        if text in PLACEHOLDERS:
            return []
        if iri := by_id.get(text) or by_id.get(text.removesuffix(".0")):
            return [iri]
        if len(named := by_label.get(text.lower(), ())) == 1:
            return [*named]
        if iri := by_lower_id.get(text.lower()):
            return [iri]
        # A spreadsheet may have grouped the digits of 1000, unless 1 and 000 are ids too.
        is_one_number = GROUPED.fullmatch(text) and not by_id.keys() >= {*text.split(",")}
        if is_one_number and (iri := by_id.get(re.sub(r"\D", "", text))):
            return [iri]
        if separators:
            parts = text.split(separators[0])
            return [iri for part in parts for iri in resolved(part.strip(), separators[1:])]
        if all(":" in word for word in text.split()):
            return [_iri(word, facts) for word in text.split()]
        unknown.append(text)
        return []

    for role in REFERENCES:
        for position in table.positions.get(role, ()):
            for iri, row in zip(iris, table.rows, strict=True):
                if iri:
                    facts.links[role] += [(iri, other) for other in resolved(row[position])]
    return unknown
