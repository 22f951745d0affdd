"""What people write around a term: words that say nothing, and words that take the finding back."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# Longer than any name, and the cost of comparing words grows with the square.
LONGEST_TERM = 300

# All but a single plain space.
ODD_SPACE = " *[\t\n\r\xa0\u2000-\u200a\u202f\u3000][\t\n\r\xa0 ]*|  +"
_SAYS_NOTHING = r"nos|n\.o\.s\.?|unspec(ified|\.)?|not otherwise specified|not specified"
SAYS_NOTHING = rf"(?i)[,;]? *[(\[]({_SAYS_NOTHING})[)\]]|[,;:-]? *\b({_SAYS_NOTHING})([ ,]|$)"
# A terminology's mark for the kind of concept.
SEMANTIC_TAG = r" \((disorder|finding|disease|procedure|body structure|situation|substance)\)$"

_RELATIVE = (
    r"(grand)?(mother|father|parent)s?|mum|mom|dad|sisters?|brothers?|siblings?|aunt|uncle|cousin"
)
# Each says that the patient does not, or not surely, have what the rest of the term names.
CONTEXTS = {
    "negated": r"^(no|not|non|nil|never|without|w/o|neg)\b|\b(denie[sd]|deny|negative for"
    r"|absence of|free (of|from)|ruled out|excluded"
    r"|no (known|evidence|signs?|history|hx|longer)"
    r"|(not|never) (found|present|seen|detected|had|have|diagnosed|confirmed))\b"
    r"|(\babsent|[:(,-] *(no|none|neg|negative)\)?)$",
    "suspected": r"\b(suspect(ed)?|suspicio\w+|susp|possibl[ey]|poss|probabl[ey]|presumed"
    r"|presumptive|(un)?likely|query|questionable|maybe|rule out|r/o|(at )?risk (of|for)"
    r"|screening for|concern for|unconfirmed|to exclude)\b|^\?|\?\)?$",
    "about a relative": rf"\bfam(ily|ilial|\.)? ?(history|hx|h/o)\b|\bf/?hx\b|^f/?h\b[ :].|\(fh\)"
    rf"|\b[mp]aternal (history|hx)|^({_RELATIVE})\b( has| had| with| died|'s|’s|:| -)"
    rf"|\b(in|of) (the |his |her |my |a )?({_RELATIVE})$|[(,-] *({_RELATIVE})\)?$",
    "about the past": r"\b(history of|hx|h/o|pmh|status post|s/p)\b",
}
# A classification's words for a class less some of its members.
LEAVES_OUT = r"(?i)\b(others?|remaining|except|excluding|excl|without|elsewhere|nec)\b"
LISTS = r"(?i) (and|or|and/or|&) "
# A name with one of these is as negative as "no appetite" is.
LACK = r"\b(no|not|non|without|lack|loss|absen\w+|unable|inability|negative|free)\b|^non"


def plain(texts: pd.Series) -> pd.Series:
    """Without "NOS" and its like, unless nothing would be left."""
    texts = without(texts.str[:LONGEST_TERM], ODD_SPACE)
    shorter = without(without(texts, SAYS_NOTHING), SEMANTIC_TAG).str.strip(" ,;")
    return shorter.mask(shorter == "", texts)


def spelling_keys(texts: pd.Series) -> np.ndarray:
    """Equal for texts that differ only in case, spaces and punctuation."""
    # Punctuation between digits, and a sign, are a part of the name.
    kept = texts.str.lower().str.replace(r"(\d)[ .,/-]+(\d)", r"\1#\2", regex=True)
    kept = kept.str.replace(r"-(\s|$)", "~", regex=True)
    kept = kept.str.replace(r"['’]s\b|[\s.,;:_'’\"()\[\]/-]", "", regex=True)
    return np.asarray(pd.util.hash_array(kept.to_numpy(object), categorize=False))


def context_not_in_name(terms: pd.Series, names: pd.Series) -> np.ndarray:
    """For each pair, the key of CONTEXTS that the term has and the name has not, or ""."""
    (term, terms_), names = pd.factorize(terms), names.str.lower()
    distinct = without(pd.Series(terms_).str.lower(), f"_|{ODD_SPACE}").str.strip(" *•-")
    found = np.full(len(term), "", object)
    for context, pattern in reversed(CONTEXTS.items()):
        rows = np.flatnonzero(has(distinct, pattern)[term])
        excused = has(names.iloc[rows], f"{pattern}|{LACK}" if context == "negated" else pattern)
        found[rows[~excused]] = context
    return found


def without_context(texts: pd.Series) -> pd.Series:
    pattern = "(?i)(" + "|".join(CONTEXTS.values()) + r")( of\b)?"
    return without(texts, pattern).str.strip(" ,;:-")


def without(texts: pd.Series, pattern: str) -> pd.Series:
    """Few texts have the pattern, and to find that out is much quicker than to replace it."""
    found, texts = has(texts, pattern), texts.copy()
    if found.any():
        texts[found] = texts[found].str.replace(pattern, " ", regex=True).array
    return texts


def has(texts: pd.Series, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(pa.array(texts, pa.large_string()), pattern))
