"""Turns a name into words that are the same however the name was spelled."""

import re
import unicodedata
from functools import lru_cache

STOP_WORDS = frozenset({"of", "the", "and", "or", "to", "in", "for", "on", "at", "by", "an", "nos"})

_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
)
# X is more often a chromosome or a letter than ten, except after a word that numbers things.
ROMAN_TEN = r"(?i)\b(type|factor|class|grade|stage|phase|group|complex|nerve|lobule|lamina) x\b"
_ROMANS = "i ii iii iv v vi vii viii ix - xi xii xiii xiv xv xvi xvii xviii xix xx"
NUMBERS = {
    word: str(number)
    for series in (_CARDINALS, _ORDINALS, _ROMANS)
    for number, word in enumerate(series.split(), 1)
}

IRREGULAR = {"teeth": "tooth", "feet": "foot", "foramina": "foramen", "grey": "gray"}

GREEK = {
    code: f" {unicodedata.name(chr(code)).split()[-1].lower().replace('lamda', 'lambda')} "
    for code in (*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA))
}

# In other scripts a mark makes another letter.
LATIN_ACCENT = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")
# One or two Greek letters are symbols, and more are a Greek word.
GREEK_SYMBOLS = re.compile("(?<![Ά-ώ])[Α-Ωα-ω]{1,2}(?![Ά-ώ])")
CAMEL_HUMP = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{3})"
    r"|(?<=[a-z](?:Of|In|To|By|Or|On|At))(?=[A-Z][a-z])"
)
POSSESSIVE = re.compile(r"['’][sS]\b")
ORDINAL_SUFFIX = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b", re.IGNORECASE)
# A hyphen is a sign only where it ends a marker or starts a number, as in "CD4-" and "-20".
MINUS = re.compile(r"(?<=[\d(])[-−](?=$|[/),])|^[-−](?=\d)")
SIGNS = str.maketrans(
    {"+": " positive ", ">": " over ", "≥": " over ", "<": " under ", "≤": " under "}
    | {"&": " and ", "′": "'", "’": "'", "[": "(", "]": ")", "⁄": "/"}
)
# Other commas between digits list positions, as in "1,2-diol".
DECIMAL_COMMA, THOUSANDS = re.compile(r"^0,(?=\d)"), re.compile(r"(?<=\d),(?=000)")
PUNCTUATION = frozenset(",/()':;%")
# A word of another script may hold marks, which `\w` does not match.
MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0fff\u1000-\u109f\u1780-\u17d3"
PIECE = re.compile(rf"\d+(?:\.\d+)?|[^\W\d_](?:[^\W\d_]|(?!\d)[{MARKS}])*|[,/()':;%]")

ENDINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)ies$", "y"),
        (r"(?<=.)(ss|x|sh|tch|nch|rch|[^aoef]us)es$", r"\1"),
        (r"(?<=..[^sui])s$", ""),
        (r"(?<=...)ae$", "a"),
        (r"(?<=..[lcenhrm])i$", "us"),
        (r"[ao]e(?=.{3})", "e"),
        (r"(?<=...)our(?=$|al|ed)", "or"),
        (r"(?<=..[bt])re$", "er"),
        (r"(?<=...)is(e|ed|ing|ation)$", r"iz\1"),
        (r"sulph", "sulf"),
        (r"leuc(?=[oe])", "leuk"),
    )
]
ANY_ENDING = re.compile(r"(?:s|ae|i|re|ise|ised|ising|isation)$|[ao]e|our|sulph|leuc")

# What turns a Latin or Greek root into a noun or an adjective, in any case and number.
DERIVATION = re.compile(
    r"(?<=...)[ei]?(?:a[clnr]|ar[eiy]|a?ory|[ai]tic|ical|ic|ine|ous|ile|ive|[ao]rum|[aeiy]|[aeiu]s"
    r"|um|on|al[ei]s?|aris|icus|ius)$"
)

ADJECTIVE = re.compile(r"(al|ic|ar|ary|ous|ive|ile|oid|ed|ant|ent|ior|ute|ine|ory)$")

SPELLINGS = {"ph": "f", "y": "i", "k": "c", "z": "s"}
VARIABLE_SPELLING = re.compile(r"ph|[ykz]|(.)(?=\1)")


@lru_cache(maxsize=1 << 18)
def stem(word: str) -> str:
    """A root that a noun shares with its adjective, and with other spellings of either.

    >>> stem("aortic") == stem("aorta"), stem("maxillary") == stem("axillary")
    (True, False)
    """
    root = DERIVATION.sub("", word, count=1)
    if len(root) < 5:
        return root
    return VARIABLE_SPELLING.sub(lambda letters: SPELLINGS.get(letters[0], ""), root)


def words_of(name: str) -> list[str]:
    """
    >>> words_of("Third_rib"), words_of("LeftAtrium"), words_of("Tumours of the oesophagus")
    (['3', 'rib'], ['left', 'atrium'], ['tumor', 'esophagus'])
    """
    return [word for token in name.replace("_", " ").split() for word in token_words(token)]


def pieces_of(name: str) -> list[str]:
    return [piece for token in name.replace("_", " ").split() for piece in token_pieces(token)]


def token_words(token: str) -> list[str]:
    """The words that count in a stretch of text that has no spaces."""
    words = map(normal_form, token_pieces(token))
    return [word for word in words if word not in STOP_WORDS and word not in PUNCTUATION]


@lru_cache(maxsize=1 << 18)
def token_pieces(token: str) -> tuple[str, ...]:
    """The words, numbers and punctuation in a stretch of text that has no spaces, in their case.

    >>> token_pieces("5'-Nucleotidase(CD73+)")
    ('5', "'", 'Nucleotidase', '(', 'CD', '73', 'positive', ')')
    """
    if token.isascii() and token.isalpha() and token[1:].islower():
        return (token,)
    if not token.isascii():
        token = LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", token))
        token = unicodedata.normalize("NFC", token)
        token = GREEK_SYMBOLS.sub(lambda letters: letters[0].translate(GREEK), token)
    token = POSSESSIVE.sub("", CAMEL_HUMP.sub(" ", token))
    token = THOUSANDS.sub("", DECIMAL_COMMA.sub("0.", token))
    token = MINUS.sub(" negative ", token).translate(SIGNS)
    return tuple(PIECE.findall(ORDINAL_SUFFIX.sub("", token)))


@lru_cache(maxsize=1 << 18)
def normal_form(piece: str) -> str:
    """In lower case, singular and American spelling, and a numeral as digits."""
    word = piece.casefold()
    if word in STOP_WORDS:
        return word
    if known := NUMBERS.get(word) or IRREGULAR.get(word):
        return known
    if "." in word:
        return word.rstrip("0").rstrip(".")
    if ANY_ENDING.search(word):
        for pattern, replacement in ENDINGS:
            word = pattern.sub(replacement, word)
    return word
