"""Tells the heading of a single column from its first term, by its words and by its looks."""

import re
from collections.abc import Callable, Sequence

from suture.ontology.vocabulary import squeezed

LONGEST = 80
# With fewer lines to compare it with, a capital letter or a gap sets no line apart.
ENOUGH_LINES = 20

ORIGIN = "raw|source|verbatim|original|input|query|patient"
QUALIFIER = (
    f"{ORIGIN}|free|self|reported|primary|secondary|principal|main|final|my|chief|presenting"
    "|adverse|side|admitting|admission|discharge|referral|clinical|medical|ae|mh"
)
KIND = (
    "diagnos[ie]s|dx|comorbidit(y|ies)|(trait|phenotype|disease|condition|symptom|finding|problem"
    "|indication|tissue|sample|specimen|complaint|event|effect|drug|medication|procedure|reason"
    "|cause|outcome)s?"
)
FORM = (
    "entry|entries|(term|text|type|name|label|value|description|list|item|string|concept|keyword"
    "|mention|answer|comment|note)s?"
)
OCCASION = "(for|of|at|on)(visit|admission|discharge|referral|death)"
# These match a line without its spaces, since headings are often written so.
HEADING = re.compile(
    rf"({QUALIFIER})*(({FORM})of)?({KIND}|{FORM}|{ORIGIN})({QUALIFIER}|{FORM}|{OCCASION})*\d?\d?"
    # What pandas, R and spreadsheets call a column that has no name.
    r"|0|x|v1|(column|field|unnamed)\d*"
)
# "Drug problem" may be a term.
HEADING_WORDS = re.compile(rf"({QUALIFIER})*({KIND}|{FORM}|{OCCASION})+")
# So may "blood type" and "diagnosis of asthma".
ASPECT = rf"(diagnos[ie]s|dx|{FORM}|category|categories|(code|site|reason|cause|result)s?)"
HEADING_PHRASE = re.compile(rf"(\w+ ){{1,2}}{ASPECT}|(\w+ )?{ASPECT} (of|for|at)( \w+){{1,2}}")
ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
VARIABLE = re.compile(
    r"[A-Za-z\d]+(_[A-Za-z\d]+)+|[A-Za-z]{2,}(\.[A-Za-z]+)+|[A-Za-z][a-z]+([A-Z][a-z]+)+"
)
RULE = re.compile(r"[-=_]{3,}")


def is_heading(line: str, below: Sequence[str]) -> bool | None:
    """None if it may be either: a doubtful wording or odd looks, but not both."""
    if len(line) > LONGEST:
        return False
    # The brackets only explain in "Diagnosis (ICD-10)", but may hold the term in "tissue (liver)".
    bare = squeezed(ASIDE.sub("", line))
    if HEADING.fullmatch(bare if re.search(f"{ASPECT}$", bare) else squeezed(line)):
        return True
    if line.endswith(":") or RULE.fullmatch("".join(below[:1])):
        return True
    others = [text for text in below if text]
    if line in others:
        return False
    # In a list of cell types, "cell type" does not stand out.
    alike = (_is_worded_as_heading(t) and not HEADING.fullmatch(squeezed(t)) for t in others)
    is_worded = _is_worded_as_heading(line) and 4 * sum(alike) <= len(others)
    looks_odd = _looks_odd(line, below, others)
    return is_worded if is_worded == looks_odd else None


def _is_worded_as_heading(line: str) -> bool:
    if len(line) > LONGEST or "," in line:
        return False
    words = re.findall(r"[^\W_]+", HUMP.sub(" ", ASIDE.sub("", line)).lower())
    return bool(
        HEADING_WORDS.fullmatch("".join(words)) or HEADING_PHRASE.fullmatch(" ".join(words))
    )


def _looks_odd(line: str, below: Sequence[str], others: list[str]) -> bool:
    looks: list[Callable[[str], object]] = [
        lambda text: len(text) <= LONGEST and VARIABLE.fullmatch(text),
        lambda text: text.startswith("# "),
    ]
    if len(others) >= ENOUGH_LINES:
        if not below[0] and all(below[1:]):
            return True
        # A symbol such as ADHD has its capitals anyway.
        looks += [lambda text: text[0].isupper()] * line[1:].islower()
    return bool(others) and any(has(line) and not any(map(has, others)) for has in looks)
