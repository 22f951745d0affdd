// The packed blocks, and the ontologies and pairs inside them. blocks.py writes them.

import { byId } from "./dom.js";

/** @typedef {"source" | "target"} Side */
/** @typedef {Record<Side, number>} Ends The rows of two classes. One may be NONE. */
/** @typedef {{codes: number[], values: string[]}} Coded */
/**
 * @typedef {object} Standing
 * @property {number | null} score
 * @property {string} reason Why the queue lists the pair.
 * @property {string} proposal The verdict that would confirm what suture says of it.
 * @property {boolean} published
 * @property {string} evidence
 * @property {string} kinds The kinds of evidence, joined by "; ".
 * @property {string} conflict
 * @property {string} axiom
 * @property {string} note
 * @property {Claim} [claim] The row of an audited set, unless it is sound.
 */
/**
 * @typedef {Record<"subject" | "subject_label" | "predicate_id" | "object" | "object_label" | "finding" | "evidence", string>
 *   & {position: number, line: number, fix: (Ends & {text: string, verdict: string}) | null}} Claim
 */
/** @typedef {Ends & Standing} Pair */
/**
 * @typedef {object} RunSummary
 * @property {string} method
 * @property {boolean} has_queue
 * @property {number} threshold
 * @property {boolean} one_to_one
 */
/**
 * @typedef {object} Task
 * @property {string} name
 * @property {"match" | "map" | "audit"} kind
 * @property {string} source
 * @property {string} target
 * @property {string[]} identity
 * @property {Record<string, string>[]} moved For each side, 0.1.0's namespaces with today's.
 * @property {string[]} sharing The tasks whose decisions go in one export.
 * @property {number} decisions How many rows the run read.
 * @property {string[]} decisions_files
 * @property {string[]} lineage The versions of those files, and those that they were made from.
 * @property {Record<string, string>} prefixes
 * @property {RunSummary[]} runs
 */
/**
 * @typedef {object} Index
 * @property {Task[]} tasks
 * @property {Record<string, {name: string, version: string}>} titles
 * @property {string[]} reasons
 * @property {string[]} to_review
 */

/** @type {Side[]} */
export const SIDES = ["source", "target"];
/** @type {(side: Side) => Side} */
export const opposite = (side) => (side === "source" ? "target" : "source");
/** The partner of a class that has no match, as a row and as an IRI. */
export const NONE = -1;
export const NO_TERM = "https://w3id.org/sssom/NoTermFound";
/** @type {(side: Side, row: number, other?: number) => Ends} */
export const endsOf = (side, row, other = NONE) =>
  side === "source" ? { source: row, target: other } : { source: other, target: row };
/**
 * Whether a relation gives that side's class a partner. Many classes may share a broader one.
 * @type {(verdict: string, side: Side) => boolean}
 */
export const givesPartner = (verdict, side) => verdict !== (side === "source" ? "narrow" : "broad");
/** @param {Ends} pair */
export const isAlone = (pair) => pair.source === NONE || pair.target === NONE;

/**
 * @template T
 * @param {(key: string) => T} make
 * @returns {(key: string) => T}
 */
export function memoised(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

/** @param {string} text */
function fromBase64(text) {
  // Browsers from before 2025 lack it.
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
}

/** @param {string} name */
export function unpack(name) {
  const bytes = fromBase64(byId(`block/${name}`).textContent);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** @type {Index} */
export const INDEX = await unpack("index");
/** @param {string} name */
export const taskNamed = (name) => INDEX.tasks.find((t) => t.name === name) ?? INDEX.tasks[0];
/** @type {(task: Task, method: string) => RunSummary} */
export const runNamed = (task, method) =>
  task.runs.find((run) => run.method === method) ?? task.runs[0];

/** @type {(column: Coded, position: number) => string} */
const decoded = (column, position) => column.values[column.codes[position]];

export class Prefixes {
  /** @param {Record<string, string>} namespaces */
  constructor(namespaces) {
    this.namespaces = new Map(Object.entries(namespaces));
    this.names = new Map([...this.namespaces].map(([name, namespace]) => [namespace, name]));
    const lengths = new Set([...this.names.keys()].map((namespace) => namespace.length));
    this.lengths = [...lengths].sort((a, b) => b - a);
  }

  /**
   * The CURIE under the longest namespace that fits, or else the identifier as it is.
   * @param {string} iri
   */
  compress(iri) {
    for (const length of this.lengths) {
      const name = this.names.get(iri.slice(0, length));
      if (name) return `${name}:${iri.slice(length)}`;
    }
    return iri;
  }

  /** @param {string} id A CURIE, whose prefix may be in any case, or anything else. */
  expand(id) {
    const [, prefix, local] = id.match(/^([^\s:]+):(?!\/\/)(\S+)$/) ?? [];
    const name = [prefix, ...this.namespaces.keys()].find(
      (n) => this.namespaces.has(n) && n.toLowerCase() === prefix?.toLowerCase(),
    );
    return name ? this.namespaces.get(name) + local : id;
  }
}

/**
 * @typedef {object} OntologyBlock
 * @property {string[]} iri
 * @property {string[]} label
 * @property {string[]} definition
 * @property {Coded} kind "class", "property", "term", "retired" or "out of scope".
 * @property {{counts: number[], text: string[], kind: Coded}} synonyms
 * @property {{counts: number[], row: number[], relation: Coded}} parents
 */

/** @param {number[]} counts */
function startsOf(counts) {
  const starts = new Uint32Array(counts.length + 1);
  counts.forEach((count, row) => (starts[row + 1] = starts[row] + count));
  return starts;
}

/** @type {(starts: Uint32Array, row: number) => number[]} */
const positions = (starts, row) =>
  Array.from({ length: starts[row + 1] - starts[row] || 0 }, (_, i) => starts[row] + i);

/** Rows from `size` up are classes that a file names and this release lacks. */
export class Ontology {
  /** @type {Map<string, number> | undefined} */
  #rows;
  /** @type {Map<number, string>} */
  #missingKeys = new Map();

  /**
   * @param {{name: string, version: string}} title
   * @param {OntologyBlock} block
   */
  constructor({ name, version }, block) {
    this.name = name;
    this.version = version;
    this.block = block;
    this.size = block.iri.length;
    this.synonymStarts = startsOf(block.synonyms.counts);
    this.parentStarts = startsOf(block.parents.counts);
  }

  /** @param {number} row */
  iri(row) {
    return row === NONE ? NO_TERM : this.block.iri[row];
  }

  /** @param {number} row */
  label(row) {
    return row === NONE ? "" : this.block.label[row];
  }

  /** @param {number} row */
  kind(row) {
    return row < this.size ? decoded(this.block.kind, row) : "not in this release";
  }

  /** @param {number} row */
  isMatchable(row) {
    const kind = this.kind(row);
    return kind === "class" || kind === "property" || kind === "term";
  }

  /**
   * What stands for a class in stored work, from one release to the next.
   * @param {number} row
   */
  key(row) {
    return (row >= this.size && this.#missingKeys.get(row)) || this.iri(row);
  }

  /**
   * The row of a key, which is added if the release lacks it.
   * @param {string} key
   */
  rowOf(key, label = "") {
    if (key === NO_TERM) return NONE;
    this.#rows ??= new Map(this.block.iri.map((iri, row) => [iri, row]));
    let row = this.#rows.get(key);
    if (row === undefined) {
      row = this.block.iri.push(key.split("\t")[0]) - 1;
      this.block.label.push(label);
      this.#rows.set(key, row);
      this.#missingKeys.set(row, key);
    }
    return row;
  }

  /**
   * The row of a class that the run could not find, even if another class now has its id.
   * @param {string} id
   * @param {string} label
   */
  missingRow(id, label) {
    const row = this.rowOf(id, label);
    const isAnother = row < this.size && this.isMatchable(row);
    return isAnother ? this.rowOf(`${id}\t${label}`, label) : row;
  }

  /** @param {number} row */
  synonymsOf(row) {
    const { text, kind } = this.block.synonyms;
    const found = positions(this.synonymStarts, row);
    return found.map((i) => ({ text: text[i], kind: decoded(kind, i) }));
  }

  /**
   * @param {number} row
   * @param {string} [relation] "is_a" or "part_of", or else both.
   */
  parentsOf(row, relation) {
    const { parents } = this.block;
    return positions(this.parentStarts, row)
      .filter((i) => !relation || decoded(parents.relation, i) === relation)
      .map((i) => parents.row[i]);
  }
}

export const loadOntology = memoised(
  async (name) => new Ontology(INDEX.titles[name], await unpack(`ontology/${name}`)),
);

/**
 * @typedef {Record<Side | "reason" | "score" | "published", number[]>
 *   & Record<"proposal" | "evidence" | "kinds" | "conflict" | "axiom" | "note", Coded>
 *   & {claims: Claim[]}} PairsBlock
 */

/** One method's pairs on one task, most urgent first. */
export class Run {
  /** @type {Record<Side, Pair[][]>} */
  #byEnd;

  /**
   * @param {Task} task
   * @param {RunSummary} summary
   * @param {Ontology} source
   * @param {Ontology} target
   * @param {PairsBlock} block
   */
  constructor(task, summary, source, target, block) {
    this.task = task;
    this.summary = summary;
    this.source = source;
    this.target = target;
    this.prefixes = new Prefixes(task.prefixes);
    /** Whether a class may have only one exact partner. Each row of an audited set stands alone. */
    this.isSingle = task.kind === "match" ? summary.one_to_one : task.kind === "map";
    /** The sides whose classes look for a partner. Many terms may share a class. */
    this.seeking = task.kind === "map" ? SIDES.slice(0, 1) : SIDES;
    /** @type {Pair[]} */
    this.pairs = block.source.map((row, i) => ({
      source: row,
      target: block.target[i],
      score: block.score[i] < 0 ? null : block.score[i] / 10_000,
      reason: INDEX.reasons[block.reason[i]],
      proposal: decoded(block.proposal, i),
      published: block.published[i] === 1,
      evidence: decoded(block.evidence, i),
      kinds: decoded(block.kinds, i),
      conflict: decoded(block.conflict, i),
      axiom: decoded(block.axiom, i),
      note: decoded(block.note, i),
    }));
    for (const claim of block.claims) {
      const pair = Object.assign(this.pairs[claim.position], { claim });
      if (pair.source < 0) pair.source = source.missingRow(claim.subject, claim.subject_label);
      if (pair.target < 0) pair.target = target.missingRow(claim.object, claim.object_label);
    }
    this.#byEnd = { source: new Array(source.size), target: new Array(target.size) };
    for (const pair of this.pairs) this.#index(pair);
  }

  /** @param {Pair} pair */
  #index(pair) {
    if (pair.source !== NONE) (this.#byEnd.source[pair.source] ??= []).push(pair);
    if (pair.target !== NONE) (this.#byEnd.target[pair.target] ??= []).push(pair);
  }

  /**
   * The pairs of one class with another, best first.
   * @param {Side} side
   * @param {number} row
   */
  pairsOf(side, row) {
    const pairs = (this.#byEnd[side][row] ?? []).filter((pair) => !isAlone(pair));
    return pairs.sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  }

  /**
   * The pair of two classes, which is added if the matcher did not propose it.
   * @param {Ends} ends
   * @returns {Pair}
   */
  pairOf({ source, target }) {
    const near = source === NONE ? this.#byEnd.target[target] : this.#byEnd.source[source];
    let pair = near?.find((other) => other.source === source && other.target === target);
    if (!pair) {
      const proposal = isAlone({ source, target }) ? "no_match" : "accepted";
      const texts = { evidence: "", kinds: "", conflict: "", axiom: "", note: "" };
      const standing = { score: null, reason: "runner_up", proposal, published: false };
      pair = { source, target, ...standing, ...texts };
      this.pairs.push(pair);
      this.#index(pair);
    }
    return pair;
  }

  /**
   * @param {Ends} pair
   * @param {Side} side
   */
  labelOf(pair, side) {
    if (pair[side] === NONE) return `nothing in ${this[side].name}`;
    return this[side].label(pair[side]) || this.idOf(pair, side);
  }

  /**
   * @param {Ends} pair
   * @param {Side} side
   */
  idOf(pair, side) {
    const hasId = pair[side] !== NONE && this[side].kind(pair[side]) !== "term";
    return hasId ? this.prefixes.compress(this[side].iri(pair[side])) : "";
  }

  /** @param {Ends} pair */
  nameOf(pair) {
    return SIDES.map((side) => this.labelOf(pair, side)).join(" – ");
  }

  /**
   * The address of the review queue.
   * @param {Record<string, string>} params
   */
  address(params) {
    return `#review/${this.task.name}/${this.summary.method}?${new URLSearchParams(params)}`;
  }

  /** @param {Ends} pair */
  addressOf({ source, target }) {
    return this.address({ source: this.source.key(source), target: this.target.key(target) });
  }
}

export const loadRun = memoised(async (name) => {
  const [taskName, method] = name.split("/");
  const task = taskNamed(taskName);
  const [source, target] = SIDES.map((side) => loadOntology(task[side]));
  const parts = await Promise.all([source, target, unpack(`pairs/${name}`)]);
  return new Run(task, runNamed(task, method), ...parts);
});
