// The cards that describe a pair: each of its classes, and what suture makes of the two.

import { NONE, opposite } from "./data.js";
import { badge, breakable, h, spoken } from "./dom.js";
import { folded, wordsOf } from "./search.js";
import { VERDICTS } from "./session.js";
/** @import { Pair, Run, Side } from "./data.js" */
/** @import { Child, Children } from "./dom.js" */

const MOST_SYNONYMS = 6;
const ONLY_RELATED = "Not mapped: the term mentions this class, but means something else.";

/** @type {Record<string, [badge: string, explanation: string]>} */
const REASON_TEXTS = {
  disputed: ["disputed", "Curators disagree. Your verdict settles it."],
  finding: ["finding", "The audit has a finding on this pair."],
  lacking: ["not in the set", "A confident mapping that the set lacks. Accepting it adds it."],
  conflict: ["conflict", "Accepted, although it makes the merged ontologies incoherent."],
  new: ["new", "Mapped now, but not in the baseline."],
  removed: ["removed", "Not mapped any more, although the baseline has it."],
  demoted: ["demoted", "Only a close match, since another exact partner was accepted."],
  second_partner: ["2nd partner", "One of the two has a better partner."],
  close_rival: ["close rival", "Mapped, but another pair scores about as well."],
  low_score: ["low score", "Mapped, with a score that leaves doubt."],
  dropped: ["conflict", "Left out of the files that get merged, for a logical conflict."],
  outlier: ["outlier", "Not mapped: the method's filter dropped it."],
  near_miss: [
    "near miss",
    "Not mapped: the best partner of an unmatched class, but it fell short.",
  ],
  inexact: ["inexact", "Published, with some doubt. It is merged only once you accept it."],
  confident: ["confident", "Mapped, with a high score and no close rival."],
  sound: ["sound", "The audit found nothing wrong with this row."],
  decided: ["decided", "The decisions file settles this pair."],
  runner_up: ["not mapped", "suture did not map this pair."],
};

/** @param {Pair} pair */
export const scoreText = (pair) => pair.score?.toFixed(2) ?? "–";

/** @param {Pair} pair */
export const reasonBadge = (pair) =>
  badge(pair.reason, spoken(pair.claim?.finding ?? "") || REASON_TEXTS[pair.reason][0]);

/** @param {string} verdict */
export const verdictBadge = (verdict) => verdict !== "" && badge(verdict);

/**
 * Says how the second class stands to the first, where suture does not take them for the same.
 * @param {Pair} pair
 */
export function relationMark({ proposal }) {
  if (proposal === "accepted") return null;
  const word = proposal === "related" ? proposal : VERDICTS[proposal].button;
  return word ? h("span.relation", word.toLowerCase()) : null;
}

/** @type {(text: string, known: Set<string> | null) => Children} */
function withUnknownMarked(text, known) {
  return text.split(/([\p{L}\p{M}\p{N}]+)/u).map((part, i) => {
    if (i % 2 === 0) return [part, h("wbr")];
    return known && !known.has(folded(part)) ? h("mark", part) : part;
  });
}

/**
 * One class of a pair: its names, definition and parents.
 * @param {Run} run
 * @param {Pair} pair
 * @param {Side} side
 * @param {(side: Side, row: number) => void} onBranch
 */
export function classCard(run, pair, side, onBranch) {
  const [ontology, other] = [run[side], run[opposite(side)]];
  const [row, partner] = [pair[side], pair[opposite(side)]];
  const names = [other.label(partner), ...other.synonymsOf(partner).map((name) => name.text)];
  const known = partner === NONE ? null : new Set(names.flatMap(wordsOf));
  /** @type {(name: string, items: Children) => Child} */
  const field = (name, items) => items.length > 0 && [h("dt", name), h("dd", items)];

  /** @type {HTMLElement[]} */
  const synonyms = ontology.synonymsOf(row).map(({ text, kind }) => {
    return h("div", breakable(text), kind !== "exact" && h("small", ` ${kind}`));
  });
  const folding = synonyms.length > MOST_SYNONYMS + 1 ? synonyms.splice(MOST_SYNONYMS) : [];
  if (folding.length) synonyms.push(h("details", h("summary", `${folding.length} more`), folding));

  const theirParents = other.parentsOf(partner);
  const agrees = (/** @type {Pair} */ above) =>
    above.published &&
    above.proposal === "accepted" &&
    theirParents.includes(above[opposite(side)]);
  const tick = () => h("span.agrees", { title: "Mapped to a parent of the other class" }, " ✓");
  const parents = (/** @type {string} */ relation) =>
    ontology.parentsOf(row, relation).map((parent) => {
      const attributes = { title: "List only this branch", onclick: () => onBranch(side, parent) };
      const name = h("button.link.parent", attributes, breakable(ontology.label(parent)));
      return h("div", name, run.pairsOf(side, parent).some(agrees) && tick());
    });

  const [iri, kind, id] = [ontology.iri(row), ontology.kind(row), run.idOf(pair, side)];
  const link = /^https?:\/\//.test(iri) ? { href: iri, target: "_blank", rel: "noreferrer" } : {};
  const definition = ontology.block.definition[row];
  return h(
    "article.card.class",
    h(
      "p.eyebrow",
      ontology.name,
      h("small", ` ${ontology.version} `),
      kind !== "class" && badge(ontology.isMatchable(row) ? "kind" : "conflict", kind),
    ),
    h("h2", withUnknownMarked(run.labelOf(pair, side), known)),
    id && h("a.code", link, id),
    definition && h("p.definition", definition),
    h(
      "dl",
      field("synonyms", synonyms),
      field("is a", parents("is_a")),
      field("part of", parents("part_of")),
    ),
  );
}

/** @type {(run: Run, pair: Pair) => HTMLElement} */
export function evidenceCard(run, pair) {
  const { name } = VERDICTS[pair.proposal];
  const proposed = pair.score !== null;
  const isNearMiss = pair.reason === "near_miss";
  const isOnlyRelated = isNearMiss && pair.proposal === "related";
  const why = isOnlyRelated ? ONLY_RELATED : REASON_TEXTS[pair.reason][1];
  return h(
    "section.card.evidence",
    h("div.score", h("strong", scoreText(pair)), proposed && h("small", name)),
    h(
      "div",
      h("p", reasonBadge(pair), " ", pair.claim?.evidence || why),
      pair.reason !== "disputed" && pair.note && h("p", pair.note),
      !(pair.claim?.evidence ?? "").includes(pair.evidence) &&
        h("p", h("span.muted", "Evidence: "), pair.evidence),
      pair.axiom && h("p.trouble", "Conflicts with: ", pair.axiom),
      isNearMiss && !isOnlyRelated && h("small", `The threshold is ${run.summary.threshold}.`),
    ),
  );
}
