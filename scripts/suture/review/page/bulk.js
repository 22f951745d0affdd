// One verdict for all the undecided pairs of a filter, as one step to undo.

import { isAlone } from "./data.js";
import { counted, h, oneLine, tally, thousands } from "./dom.js";
import { VERDICTS, author, verdictOn } from "./session.js";
/** @import { Pair } from "./data.js" */
/** @import { Session } from "./session.js" */

/**
 * The pairs that can all be accepted without displacing a decision, or each other.
 * @param {Session} session
 * @param {Pair[]} pairs
 */
function acceptable(session, pairs) {
  const { run } = session;
  const single = run.isSingle ? run.seeking : [];
  const taken = { source: new Set(), target: new Set() };
  const strength = (/** @type {Pair} */ pair) => Number(pair.published) + (pair.score ?? 0);
  const beaten = new Set();
  for (const pair of pairs.toSorted((a, b) => strength(b) - strength(a))) {
    if (pair.proposal !== "accepted") continue;
    const isTaken = single.some((side) => taken[side].has(pair[side]));
    if (isTaken || session.displaced(pair, "accepted").length) beaten.add(pair);
    else for (const side of single) taken[side].add(pair[side]);
  }
  return pairs.filter((pair) => !beaten.has(pair));
}

/**
 * @param {Session} session
 * @param {Pair[]} listed
 * @param {(summary: string) => void} onDone
 */
export function askForBulkVerdict(session, listed, onDone) {
  const open = listed.filter((pair) => !session.ledger.verdict(pair) && !isAlone(pair));
  const accepted = acceptable(session, open);
  const exact = accepted.filter((pair) => pair.proposal === "accepted");
  const fixable = open.filter((pair) => pair.claim?.fix);
  const kinds = tally(accepted.map((pair) => VERDICTS[pair.proposal].name));
  /** @type {[number, string, string][]} */
  const cautions = [
    [listed.length - open.length, "muted", "Already decided or disputed, and left as they are"],
    [
      open.length - accepted.length,
      "muted",
      "Left out of Accept, for a rival that is accepted or scores higher",
    ],
    [
      accepted.filter((pair) => !pair.published).length,
      "caution",
      "Not mapped now, and added by Accept",
    ],
    [
      exact.filter((pair) => session.demoted(pair).length).length,
      "caution",
      "Pairs that would demote a rival to a close match",
    ],
    [
      accepted.filter((pair) => pair.conflict).length,
      "trouble",
      "Pairs that would make the merged ontologies incoherent",
    ],
  ];
  const comment = h("input", {
    placeholder: "Comment for each (optional)",
    "aria-label": "Comment for each",
  });
  /** @type {(verb: string, done: string, pairs: Pair[], verdictsOf: Session["fixOf"]) => HTMLElement} */
  const button = (verb, done, pairs, verdictsOf) => {
    const onclick = () => {
      const note = oneLine(comment.value);
      session.record(
        pairs.flatMap(verdictsOf).map(([pair, change]) => {
          const own = session.ledger.commentOf(pair, author());
          return [pair, { ...change, comment: [own, note].filter(Boolean).join("; ") }];
        }),
      );
      dialog.close();
      onDone(`${done} ${counted(pairs.length, "pair")}.`);
    };
    const disabled = pairs.length ? null : "";
    return h("button", { onclick, disabled }, `${verb} ${thousands(pairs.length)}`);
  };
  const dialog = h(
    "dialog.bulk",
    { "aria-label": "Decide all", onclose: () => dialog.remove() },
    h("h2", `Decide the ${counted(listed.length, "pair")} in this list`),
    kinds.length > 0 &&
      h("p", "Accepting confirms each as it is listed: ", [
        `${kinds.map(([name, count]) => counted(count, name, `${name}es`)).join(", ")}.`,
      ]),
    cautions.map(
      ([count, tone, text]) => count > 0 && h(`p.${tone}`, `${text}: ${thousands(count)}.`),
    ),
    comment,
    h(
      "div.buttons",
      button("Accept", "Accepted", accepted, (pair) => [verdictOn(pair, pair.proposal)]),
      button("Reject", "Rejected", open, (pair) => [verdictOn(pair, "rejected")]),
      fixable.length > 0 &&
        button("Take the fix for", "Fixed", fixable, (pair) => session.fixOf(pair)),
      h("button", { onclick: () => dialog.close(), autofocus: "" }, "Cancel"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
