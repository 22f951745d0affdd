// A task's decisions: the rows of its files, and the edits made in this browser since.

import { NONE, NO_TERM, SIDES, loadOntology, memoised, taskNamed, unpack } from "./data.js";
import { counted, notify } from "./dom.js";
import {
  allSaid,
  authorOf,
  commentEdit,
  edited,
  gist,
  isCurrent,
  isVerdict,
  layersOf,
  signedGist,
  today,
  verdictGists,
} from "./rows.js";
import { Journal, preferences } from "./store.js";
/** @import { Ends, Ontology, Side, Task } from "./data.js" */
/** @import { Author, Edit, Row } from "./rows.js" */

/** @typedef {Row & Ends} FiledRow */
/**
 * `seen` is what this browser knows that the file may say of the pair: what it said before the
 * edit, and what was exported since. A file that says anything else is newer than the edit.
 * @typedef {{edit?: Edit, seen: string[], exported?: string}} Work
 */
/** @typedef {[Ends, {decision: string, predicate_id?: string, comment?: string} | {comment: string}]} Change */

/** The justification of a verdict that ends a dispute. */
const SETTLES = "semapv:MappingReview";

/** @type {(subject: string, object: string) => string} */
const pairKey = (subject, object) => `${subject}\n${object}`;

/**
 * Today's IRI for one that version 0.1.0 made up.
 * @type {(iri: string, moved: Record<string, string>) => string}
 */
export function renewed(iri, moved) {
  const fitting = Object.keys(moved).filter((namespace) => iri.startsWith(namespace));
  const [old] = fitting.sort((a, b) => b.length - a.length);
  return old ? moved[old] + iri.slice(old.length) : iri;
}

/** Sends "change" whenever what it holds has changed, and "elsewhere" if another tab did that. */
export class Ledger extends EventTarget {
  /** @type {Map<string, FiledRow[]>} */
  #filed = new Map();
  /** @type {Map<string, Work>} */
  #work = new Map();
  /** The classes that have a row or an edit, which spares building a key for every other pair. */
  #touched = { source: new Set(), target: new Set() };
  /** @type {{pair: Ends, before: [string, Edit | undefined][]}[]} */
  history = [];
  /** The pairs of which an export would say something new, and those that the last has wrong. */
  changed = new Set();
  unexported = new Set();

  /**
   * @param {Task} task
   * @param {Ontology} source
   * @param {Ontology} target
   * @param {{rows: FiledRow[], metadata: string[][]}} block
   */
  constructor(task, source, target, { rows, metadata }) {
    super();
    this.task = task;
    this.source = source;
    this.target = target;
    this.rows = rows;
    this.metadata = metadata;
    for (const row of rows) this.#file(row);
    // A later report in the same place goes on with the same work. Other reports do not.
    const name = JSON.stringify(["suture", location.pathname, ...task.identity]);
    /** @type {Journal<Work>} */
    this.journal = new Journal(name, async () => {
      await this.#restore();
      this.dispatchEvent(new Event("elsewhere"));
    });
  }

  async open() {
    await this.#restore();
    await this.#migrate();
    this.#yieldToFile();
    return this;
  }

  /** @param {FiledRow} row */
  #file(row) {
    const isAlone = row.decision === "no_match" && (row.source >= 0 || row.target >= 0);
    const isFound = isAlone || (row.source >= 0 && row.target >= 0);
    if (!isAlone && row.source < 0) {
      row.source = this.source.missingRow(row.subject, row.subject_label);
    }
    if (!isAlone && row.target < 0) {
      row.target = this.target.missingRow(row.object, row.object_label);
    }
    // Once a class has retired, a row answers both to the pair as written and to its successor.
    const written = isFound && row.fate === "followed" ? [pairKey(row.subject, row.object)] : [];
    for (const key of new Set([this.keyOf(row), ...written])) {
      this.#filed.set(key, [...this.#filedRows(key), row]);
      this.#touch(key);
    }
  }

  /** @param {string} key */
  #filedRows(key) {
    return this.#filed.get(key) ?? [];
  }

  /** @param {string} key */
  #rows(key) {
    return edited(this.#filedRows(key), this.#work.get(key)?.edit);
  }

  /** @param {string} key */
  #touch(key) {
    key.split("\n").forEach((end, i) => this.#touched[SIDES[i]].add(end));
  }

  async #restore() {
    const stored = await this.journal.read();
    if (this.journal.broken) return;
    const gone = [...this.#work.keys()].filter((key) => !stored.has(key));
    this.#apply([...gone.map((key) => /** @type {[string, null]} */ ([key, null])), ...stored]);
  }

  /** Takes over the work that version 0.1.0 kept in localStorage. */
  async #migrate() {
    // Its key ends in two namespaces, which this version may cut from the same IRIs differently.
    const start = JSON.stringify(["suture", location.pathname, this.task.name]).slice(0, -1);
    const endsOf = (/** @type {string} */ key) =>
      key.split("\n").map((end, i) => renewed(end, this.task.moved[i]));
    const isKnown = (/** @type {[string, Edit]} */ [key, edit]) => {
      const [subject, object] = endsOf(key);
      return (
        this.source.rowOf(subject, edit.subject_label) < this.source.size &&
        this.target.rowOf(object, edit.object_label) < this.target.size
      );
    };
    const name = preferences
      .keys()
      .filter((key) => key.startsWith(start))
      .find((key) => key === this.journal.name || preferences.read(key).edits.some(isKnown));
    if (!name) return;
    const old = preferences.read(name);
    const [edits, exported] = [new Map(old.edits), new Map(old.exported)];
    const step = /** @type {[string, string[]][]} */ (old.seen).map(([key, seen]) => {
      const [subject, object] = endsOf(key);
      const edit = edits.has(key) ? { ...edits.get(key), subject, object } : undefined;
      const isDraft = edit && !edit.decision && edit.comment && !seen[0];
      const kept = isDraft ? { ...edit, onlyComment: true } : edit;
      const work = { edit: kept, seen, exported: exported.get(key) };
      return /** @type {[string, Work]} */ ([pairKey(subject, object), work]);
    });
    if (await this.#save(step)) localStorage.removeItem(name);
  }

  /** Forgets the edits that the file now holds, and those that it overrules. */
  #yieldToFile() {
    /** @type {[string, Work | null][]} */
    const step = [];
    const overruled = [];
    for (const [key, { edit, seen }] of this.#work) {
      const filed = this.#filedRows(key).filter(isCurrent);
      const gists = verdictGists(filed);
      const isFiled = edit && filed.some((row) => signedGist(row) === signedGist(edit));
      const isNewer = gists.some((said) => !seen.includes(said));
      if (!edit || !this.changed.has(key)) step.push([key, null]);
      else if (isFiled && edit.decision && (isNewer || edit.mapping_justification !== SETTLES)) {
        step.push([key, null]);
      } else if (isNewer && layersOf(edit).some((layer) => layer.decision || !layer.onlyComment)) {
        overruled.push(...layersOf(edit).filter((e) => e.decision && !gists.includes(gist(e))));
        const keepsComment = edit.comment && !filed.some((row) => row.comment === edit.comment);
        const note = { edit: commentEdit(filed, { ...edit, under: undefined }), seen: gists };
        step.push([key, keepsComment ? note : null]);
      }
    }
    if (step.length) this.#save(step);
    if (overruled.length) {
      const lost = overruled.map((e) => `${e.subject_label} – ${e.object_label} (${e.decision})`);
      notify(
        `The decisions file is newer than ${counted(lost.length, "decision")} in this browser,`,
        ` and takes their place. Yours were: ${lost.join("; ")}.`,
      );
    }
  }

  /** @param {[string, Work | null][]} step */
  #apply(step) {
    for (const [key, work] of step) {
      if (work) this.#work.set(key, work);
      else this.#work.delete(key);
      this.#touch(key);
      const filed = this.#filedRows(key);
      const isChanged = work?.edit && allSaid(this.#rows(key)) !== allSaid(filed);
      this.changed[isChanged ? "add" : "delete"](key);
      const isBehind = (isChanged || work?.exported != null) && work?.exported !== this.#said(key);
      this.unexported[isBehind ? "add" : "delete"](key);
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {[string, Work | null][]} step */
  #save(step) {
    this.#apply(step);
    return this.journal.append(step);
  }

  /** @param {string} key */
  #said(key) {
    const edit = this.changed.has(key) && this.#work.get(key)?.edit;
    return edit ? gist(edit) : verdictGists(this.#filedRows(key))[0];
  }

  /**
   * @param {string} key
   * @param {Edit | undefined} edit
   * @returns {[string, Work]}
   */
  #withEdit(key, edit) {
    return [key, { seen: verdictGists(this.#filedRows(key)), ...this.#work.get(key), edit }];
  }

  /** @param {Ends} pair */
  keyOf(pair) {
    return pairKey(this.source.key(pair.source), this.target.key(pair.target));
  }

  /**
   * The verdicts and comments that stand for a pair.
   * @param {Ends} pair
   */
  rowsOf(pair) {
    return this.#rows(this.keyOf(pair)).filter((row) => isCurrent(row) && gist(row));
  }

  /**
   * The verdict on this very pair, "disputed" or "".
   * @param {Ends} pair
   */
  ownVerdict(pair) {
    if (!this.#touched.source.has(this.source.key(pair.source))) return "";
    return this.#verdict(this.keyOf(pair));
  }

  /** @param {string} key */
  #verdict(key) {
    const edit = layersOf(this.#work.get(key)?.edit).find((layer) => !layer.onlyComment);
    if (edit) return edit.decision;
    const rows = this.#filedRows(key).filter(isVerdict);
    if (rows.some((row) => row.fate === "disputed")) return "disputed";
    // "Not exact" and "close" can both hold, and the second says more.
    return (rows.find((row) => row.decision !== "rejected") ?? rows[0])?.decision ?? "";
  }

  /**
   * @param {Side} side
   * @param {number} row
   */
  hasNoMatch(side, row) {
    const key = this[side].key(row);
    if (row === NONE || !this.#touched[side].has(key)) return false;
    const alone = side === "source" ? pairKey(key, NO_TERM) : pairKey(NO_TERM, key);
    return this.#verdict(alone) === "no_match";
  }

  /**
   * A pair's verdict, which may be that one of its classes has no match.
   * @param {Ends} pair
   */
  verdict(pair) {
    if (!this.#touched.source.size) return "";
    const own = this.ownVerdict(pair);
    return own || (SIDES.some((side) => this.hasNoMatch(side, pair[side])) ? "no_match" : "");
  }

  /**
   * What this author wrote about a pair.
   * @param {Ends} pair
   * @param {Author} author
   */
  commentOf(pair, author) {
    const isOwn = (/** @type {Row} */ row) => row.comment && authorOf(row) === authorOf(author);
    const edit = this.#ownEdit(this.keyOf(pair), author);
    return (edit ?? this.rowsOf(pair).findLast(isOwn))?.comment ?? "";
  }

  /**
   * @param {string} key
   * @param {Author} author
   */
  #ownEdit(key, author) {
    const edit = this.#work.get(key)?.edit;
    return edit && ["", authorOf(author)].includes(authorOf(edit)) ? edit : undefined;
  }

  /** The edits that an export would write, each with its pair. */
  edits() {
    return [...this.changed].flatMap((key) => {
      const [subject, object] = key.split("\n");
      return layersOf(this.#work.get(key)?.edit).map((edit) => ({
        edit,
        source: this.source.rowOf(subject, edit.subject_label),
        target: this.target.rowOf(object, edit.object_label),
      }));
    });
  }

  /**
   * Applies changes as one step to undo, or as more of the last. The first is the main one.
   * @param {Change[]} changes
   * @param {Author} author
   */
  record(changes, author, continuing = false) {
    const mapping_date = today();
    /** @type {[string, Edit | undefined][]} */
    const before = [];
    const step = changes.map(([pair, change]) => {
      const key = this.keyOf(pair);
      const earlier = this.#work.get(key)?.edit;
      const own = this.#ownEdit(key, author);
      before.push([key, earlier]);
      const fresh = {
        subject: this.source.iri(pair.source),
        subject_label: this.source.label(pair.source),
        object: this.target.iri(pair.target),
        object_label: this.target.label(pair.target),
        decision: "",
        comment: this.commentOf(pair, author),
        ...author,
        mapping_date,
        under: own ? own.under : earlier,
        ...change,
      };
      if (!("decision" in change)) {
        return this.#withEdit(
          key,
          own ? { ...own, ...change } : commentEdit(this.#filedRows(key), fresh),
        );
      }
      const settles = change.decision && this.#filedRows(key).some((r) => r.fate === "disputed");
      const mapping_justification = settles ? SETTLES : "";
      return this.#withEdit(key, {
        ...fresh,
        mapping_justification,
        wasUnsigned: own?.wasUnsigned,
      });
    });
    if (!continuing || !this.history.length) this.history.push({ pair: changes[0][0], before });
    this.#save(step);
  }

  /** Takes back the last step, and returns its main pair. */
  undo() {
    const last = this.history.pop();
    if (last) this.#save(last.before.map(([key, edit]) => this.#withEdit(key, edit)));
    return last?.pair;
  }

  /**
   * Puts a name to the edits that have none.
   * @param {Author} author
   */
  sign(author) {
    /** @type {[string, Work][]} */
    const step = [];
    for (const [key, { edit, seen }] of authorOf(author) ? this.#work : []) {
      // A comment on an unsigned row of the file does not make that row's verdict yours.
      const isFromFile = edit?.onlyComment && edit.decision;
      if (edit && !authorOf(edit) && !isFromFile && this.changed.has(key)) {
        step.push([key, { edit: { ...edit, ...author, wasUnsigned: true }, seen }]);
      }
    }
    if (step.length) this.#save(step);
  }

  /** What an export does to the files' rows, which it knows by their position. */
  revision() {
    const replaced = new Set();
    /** @type {Row[]} */
    const added = [];
    for (const key of this.changed) {
      const [filed, rows] = [new Set(this.#filedRows(key)), new Set(this.#rows(key))];
      for (const row of filed.difference(rows)) replaced.add(row);
      added.push(...rows.difference(filed));
    }
    return { replaced: [...this.rows.keys()].filter((i) => replaced.has(this.rows[i])), added };
  }

  markExported() {
    this.#save(
      [...this.#work].map(([key, work]) => {
        const seen = [...new Set([...work.seen, ...verdictGists(this.#rows(key))])];
        return [key, { ...work, seen, exported: this.#said(key) }];
      }),
    );
  }
}

export const loadLedger = memoised(async (name) => {
  const task = taskNamed(name);
  const [source, target] = SIDES.map((side) => loadOntology(task[side]));
  const parts = await Promise.all([source, target, unpack(`decisions/${name}`)]);
  return new Ledger(task, ...parts).open();
});
