"""ClaML (ISO 13120), in which WHO and national agencies publish ICD-10 and its relatives."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import IO
from xml.etree.ElementTree import Element

from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.schemes import Scheme, scheme_named
from suture.ontology.syntax import xml
from suture.ontology.terminologies.identifiers import adopt
from suture.ontology.vocabulary import Role, as_prefix, squeezed

# An inclusion is often a narrower condition. An exclusion names another class.
RUBRICS = {
    "preferredLong": Role.PREFERRED,
    "preferred": Role.LABEL,
    "inclusion": Role.NARROW,
    "definition": Role.DEFINITION,
}
# What follows a classification's name: its year and language.
EDITION = re.compile(r"(who)?(v?(19|20)\d\d)?(en|fr|es|de)?$")
# Modifiers multiply, and ICD-10 gets under 10,000 codes from them.
MAX_MODIFIED_CODES = 500_000

# (role, text, language)
Text = tuple[Role, str, str]


@dataclass
class Category:
    """A class, or one value of a modifier."""

    code: str
    texts: list[Text]
    parents: list[str] = field(default_factory=list)
    # Each modifier that applies, with the values allowed, or None for all.
    modifiers: dict[str, set[str] | None] = field(default_factory=dict)
    excluded_modifiers: set[str] = field(default_factory=set)
    # (modifier, value) pairs that this value may not follow.
    not_after: set[tuple[str, ...]] = field(default_factory=set)


def read(file: IO[bytes], facts: Facts) -> None:
    name = title = version = ""
    classes: dict[str, Category] = {}
    values: defaultdict[str, list[Category]] = defaultdict(list)
    children: list[tuple[str, str]] = []
    for element in xml.elements(file, ("Title", "Class", "ModifierClass")):
        if element.tag == "Title":
            name, title = element.get("name", ""), "".join(element.itertext())
            version = element.get("version") or element.get("date", "")
        elif element.tag == "ModifierClass":
            values[element.get("modifier", "")].append(_category(element))
        else:
            category = _category(element)
            classes[category.code] = category
            children += [(code, category.code) for code in _codes(element, "SubClass")]
    for child, parent in children:
        if child in classes and parent not in classes[child].parents:
            classes[child].parents.append(parent)
    _add_modified(classes, values)

    own = Scheme(as_prefix(name or "ClaML"), facts.base)
    scheme = scheme_named(EDITION.sub("", squeezed(name), count=1)) or own
    iri_of = adopt(scheme, facts)
    facts.describe("" if scheme is own else scheme.namespace, title or name, version)
    for category in classes.values():
        iri = iri_of(category.code)
        facts.declare(iri)
        facts.links[Role.PARENT] += [(iri, iri_of(parent)) for parent in category.parents]
        for role, text, language in category.texts:
            facts.texts[role].append((iri, text, language))


def _category(element: Element) -> Category:
    if not (code := element.get("code", "").strip()):
        raise Unreadable(f"a {element.tag} has no code. Use the file as released.")
    texts = [
        (RUBRICS[kind], _wording(label), label.get(xml.LANGUAGE, ""))
        for rubric in element.iterfind("Rubric")
        if (kind := rubric.get("kind", "")) in RUBRICS
        for label in rubric.iterfind("Label")
    ]
    # Beside a long title, the short one leans on its parent: "Upper lip" is a neoplasm there.
    long = {language for role, _, language in texts if role == Role.PREFERRED}
    texts = [(Role.BROAD if r == Role.LABEL and tag in long else r, t, tag) for r, t, tag in texts]
    uses = sorted(element.iterfind("ModifiedBy"), key=lambda use: use.get("position", ""))
    return Category(
        code,
        texts,
        parents=_codes(element, "SuperClass"),
        modifiers={
            use.get("code", ""): set(_codes(use, "ValidModifierClass"))
            if use.get("all") == "false"
            else None
            for use in uses
        },
        excluded_modifiers=set(_codes(element, "ExcludeModifier")),
        not_after={
            tuple(meta.get("value", "").split())
            for meta in element.iterfind("Meta[@name='excludeOnPrecedingModifier']")
        },
    )


def _codes(element: Element, tag: str) -> list[str]:
    return [code for child in element.iterfind(tag) if (code := child.get("code", "").strip())]


def _wording(label: Element) -> str:
    """A label's text, without the codes that it refers to."""
    for part in label.iter():
        if part.tag == "Reference":
            part.text = ""
        elif part.tag in ("Fragment", "Para"):
            # The head of a list ends in a colon, and each item goes on from it.
            part.text, part.tail = (
                (part.text or "").rstrip().removesuffix(":") + " ",
                f" {part.tail or ''}",
            )
    return re.sub(r"\([\s,†*-]*\)", "", "".join(label.itertext()))


def _add_modified(classes: dict[str, Category], values: dict[str, list[Category]]) -> None:
    """Add the codes that are not written out: E11.5 is E11 with a modifier's value .5."""
    has_children = {parent for category in classes.values() for parent in category.parents}
    limit = len(classes) + MAX_MODIFIED_CODES
    for leaf in [c for c in classes.values() if values and c.code not in has_children]:
        level: list[tuple[Category, tuple[str, ...]]] = [(leaf, ())]
        for modifier, allowed in _inherited_modifiers(leaf, classes).items():
            valid = [v for v in values.get(modifier, ()) if allowed is None or v.code in allowed]
            if len(classes) + len(level) * len(valid) > limit:
                raise Unreadable(
                    f"its modifiers make over {MAX_MODIFIED_CODES:,} codes, the limit."
                )
            level = [
                (
                    classes.setdefault(base.code + value.code, _modified(base, value)),
                    (modifier, value.code),
                )
                for base, last in level
                for value in valid
                if last not in value.not_after
            ] or level


def _inherited_modifiers(
    leaf: Category, classes: dict[str, Category]
) -> dict[str, set[str] | None]:
    lineage = {leaf.code: leaf}
    while leaf.parents and leaf.parents[0] in classes and leaf.parents[0] not in lineage:
        leaf = classes[leaf.parents[0]]
        lineage[leaf.code] = leaf
    modifiers: dict[str, set[str] | None] = {}
    for category in reversed(lineage.values()):
        kept = {m: v for m, v in modifiers.items() if m not in category.excluded_modifiers}
        modifiers = kept | category.modifiers
    return modifiers


def _modified(base: Category, value: Category) -> Category:
    titles = [
        {language: text for role, text, language in c.texts if role in (Role.PREFERRED, Role.LABEL)}
        for c in (base, value)
    ]
    texts = [
        (Role.LABEL, f"{title.strip()}: {titles[1][language]}", language)
        for language, title in titles[0].items()
        if language in titles[1]
    ]
    return Category(base.code + value.code, texts, parents=[base.code])
