"""Takes from a name what editors write around it: a code range, a status, a second name.

Brackets that may narrow the meaning stay, since a wrong exact match costs more than a missed one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from suture.ontology.vocabulary import local_name

# (text, kind)
Name = tuple[str, str]

# No other name needs a closer look.
MAY_BE_DECORATED = r"\)|\]|:|;|- |, (?i:included|formerly)"

CODE = r"(?:[A-Z]\d[\dA-Z]|[A-Z]?\d{3}|[\dA-Z][A-Z]\d[\dA-Z])(?:\.\d{1,2})?"
RANGE = rf"{CODE} ?[-–] ?{CODE}"
FINAL_RANGE = re.compile(rf"(.+) [(\[]({RANGE}(?:, ?{CODE}(?: ?[-–] ?{CODE})?)*)[)\]]")
VERTEBRAE = re.compile(r"T1[0-2] ?[-–] ?T1[0-2]")
# Numbers alone may be the residues of a peptide, unless this share of all labels end so.
RANGE_SHARE = 0.05

# Only an editor's remarks: "SUSPECTED:" and "FH:" change the meaning.
STATUS = (
    r"(?:no[nt][ -]rare|rare in|historical|provisional|draft|proposed|pending|tentative|unreviewed"
    r"|unapproved|(?:under|in|needs|awaiting) (?:review|revision|development)|to be \w+ed)"
    r"(?: (?:in \w+|\w+ entity|entity|term|concept|disease|review|approval|europe))?"
)
STATUS_PREFIX = re.compile(rf"(?:{STATUS}: ?|\[{STATUS}\]:? )(.+)", re.IGNORECASE)

# OMIM lists related diseases as included titles, and earlier titles as former ones.
INCLUDED = re.compile(r", included(?:;|$)", re.IGNORECASE)
FORMERLY = re.compile(r", formerly(?=;|$)", re.IGNORECASE)
FINAL_SYMBOL = re.compile(r"(.*[^)]); ([A-Z][A-Z\d/@-]{1,14})")
ROMAN_NUMBER = re.compile(r"\b[IVX]+[A-Za-z]?\b")

SHORT_FORM = r"[a-z]?[A-Z][a-z\d/-]{0,2}[A-Z][A-Za-z\d/-]{0,8}"
BRACKETED_SHORT_FORM = re.compile(rf"(.+?) [(\[]({SHORT_FORM})[)\]]((?:[ ,].*)?)")
LEADING_SHORT_FORM = re.compile(rf"({SHORT_FORM}) - (.+)")
NO_SHORT_FORM = re.compile(r"[IVX]+[A-Ca-c]?|NOS|NEC")
WORD = re.compile(r"[^\W_]+")
SMALL_WORDS = frozenset(
    ("a", "and", "by", "due", "for", "in", "of", "or", "s", "the", "to", "with")
)

# Square brackets hold a synonym in ICD. One word with a capital is rather a brand or a category.
LOWER = "[a-zà-ÿ'’ -]"
FINAL_SYNONYM = re.compile(rf"([^\[\]]+) \[([a-z]{LOWER}{{3,}}|[A-Z]{LOWER}+ [a-z]+)\]")
QUALIFIER = re.compile(
    r"\b(left|right|bilateral|upper|lower|mild|moderate|severe|primary|secondary|male|female|adult"
    r"|child|human|mouse|rat|other|unspecified|ambiguous|duplicate|obsolete|deprecated|retired"
    r"|only|not|non|with|without|except|any|type|name|species)\b|^(acute|chronic)$",
    re.IGNORECASE,
)
ENZYME = re.compile(r"(?<!dise)ase$")
LONGEST_NAME = 300


class Decorations:
    """Splits a name by what an ontology's labels say about its editors' habits."""

    def __init__(self, labels: Collection[str], decorated_labels: Iterable[str]) -> None:
        self.labels = set(map(str.lower, labels))
        self.heads: defaultdict[str, set[str]] = defaultdict(set)
        ranges = 0
        symbols: Counter[bool] = Counter()
        for label in decorated_labels:
            ranges += bool((found := FINAL_RANGE.fullmatch(label)) and found[2][:2].isdigit())
            if found := FINAL_SYNONYM.fullmatch(label):
                self.heads[found[2]].add(found[1])
            if found := FINAL_SYMBOL.fullmatch(label):
                symbols[_is_symbol(found[2], found[1])] += 1
        self.has_symbols = symbols[True] > max(1, 2 * symbols[False])
        self.has_ranges = ranges > max(1, RANGE_SHARE * len(labels))

    def split(self, iri: str, text: str, kind: str) -> list[Name]:
        """The plain name, then any others that the text holds. None for an included title."""
        if kind != "label" and INCLUDED.search(text):
            return []
        if len(text) > LONGEST_NAME or kind == "local":
            return [(text, kind)]
        if kind != "label" and FORMERLY.search(text):
            text, kind = FORMERLY.sub("", text) or text, "related"
        if found := STATUS_PREFIX.fullmatch(text):
            text = found[1]
        if (found := FINAL_RANGE.fullmatch(text)) and self._is_code_range(iri, found[2]):
            text = found[1]
        scope = "exact" if kind == "label" else kind
        plain, others = self._second_names(text, scope)
        # Where another class has the plain name, the rest is what tells the two apart.
        if not others or (kind == "label" and plain.lower() in self.labels):
            return [(text, kind)]
        return [(plain, kind), *others, (text, scope)]

    def _is_code_range(self, iri: str, codes: str) -> bool:
        if codes == local_name(iri):
            return True
        return self.has_ranges if codes[:2].isdigit() else not VERTEBRAE.fullmatch(codes)

    def _second_names(self, text: str, scope: str) -> tuple[str, list[Name]]:
        symbols = []
        while (found := FINAL_SYMBOL.fullmatch(text)) and (
            _is_symbol(found[2], found[1])
            or (self.has_symbols and text.isupper() and not QUALIFIER.search(found[2]))
        ):
            text = found[1]
            symbols.append((found[2], scope))
        if symbols:
            return text, symbols
        if (found := LEADING_SHORT_FORM.fullmatch(text)) and _long_form(found[1], found[2]) == 0:
            return found[2], [(found[1], scope)]
        if found := BRACKETED_SHORT_FORM.fullmatch(text):
            head, short, tail = found.groups()
            if (start := _long_form(short, head)) is not None:
                return head.rstrip(",") + tail, [(head[:start] + short + tail, scope)]
        if found := FINAL_SYNONYM.fullmatch(text):
            head, synonym = found.groups()
            # What follows several names qualifies them, and an enzyme is followed by its cofactor.
            qualifies = len(self.heads.get(synonym, ())) > 1 or ENZYME.search(head)
            if not qualifies and not QUALIFIER.search(synonym):
                # After a long name, it may stand for the last words only.
                is_whole = head.count(" ") < 3 or scope != "exact"
                return head, [(synonym, scope if is_whole else "related")]
        return text, []


def _is_symbol(symbol: str, title: str) -> bool:
    """A symbol such as DFNB1A takes most of its letters from its title, in any order."""
    upper = title.upper()
    letters = [letter for letter in symbol if letter.isalpha()]
    return (
        not NO_SHORT_FORM.fullmatch(symbol)
        and any(word[0] == symbol[0] for word in WORD.findall(upper))
        and 3 * sum(letter not in upper for letter in letters) <= len(letters)
        and (
            all(digit in upper for digit in symbol if digit.isdigit())
            or bool(ROMAN_NUMBER.search(title))
        )
    )


def _long_form(short: str, text: str) -> int | None:
    """Where the words start that `short` abbreviates, if `text` ends with such words."""
    if NO_SHORT_FORM.fullmatch(short) or QUALIFIER.fullmatch(short):
        return None
    letters = "".join(WORD.findall(short.lower()))
    words = [word for word in WORD.finditer(text) if word[0].lower() not in SMALL_WORDS]
    # In a name in capitals, any word looks like a short form.
    shouted = text.isupper() and len(letters) > 3
    for first in range(len(words))[-len(letters) - 1 :]:
        initials = [word[0][0].lower() for word in words[first:]]
        rest = iter(text[words[first].start() :].lower())
        if (
            initials[0] == letters[0]
            and all(letter in rest for letter in letters)
            and 4 * (Counter(initials) - Counter(letters)).total() <= len(initials)
            and not (shouted and len(initials) < len(letters) - 1)
            # Two letters are found in a word too easily: AL is a kind of amyloidosis.
            and not (len(initials) == 1 and len(letters) == 2 and set(letters) & set("aeiou"))
        ):
            return words[first].start()
    return None
