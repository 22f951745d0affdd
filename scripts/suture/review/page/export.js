// The decisions file as SSSOM TSV: the earlier rows that still stand, then the new ones.

import { NO_TERM, Prefixes } from "./data.js";
import { counted, h, notify, oneLine } from "./dom.js";
import { loadLedger, renewed } from "./ledger.js";
import { MARK, noteExport, versionOf } from "./lineage.js";
import { today } from "./rows.js";
import { VERDICTS, author } from "./session.js";
/** @import { Task } from "./data.js" */
/** @import { Ledger } from "./ledger.js" */
/** @import { Row } from "./rows.js" */

const SSSOM_COLUMNS = [
  "subject_id",
  "subject_label",
  "predicate_id",
  "predicate_modifier",
  "object_id",
  "object_label",
  "mapping_justification",
  "author_id",
  "author_label",
  "mapping_date",
  "comment",
];
const BUILT_IN_PREFIXES = {
  decisions: "urn:suture:decisions:",
  oboInOwl: "http://www.geneontology.org/formats/oboInOwl#",
  orcid: "https://orcid.org/",
  semapv: "https://w3id.org/semapv/vocab/",
  skos: "http://www.w3.org/2004/02/skos/core#",
  sssom: "https://w3id.org/sssom/",
};

/**
 * A cell that no spreadsheet takes for a formula. The workflow strips the apostrophe again.
 * @param {unknown} value
 */
function cell(value) {
  const text = oneLine(String(value ?? "")).replace(/^('*[=+\-@])/, "'$1");
  // Spreadsheets may split on these too, which would start a new cell in the middle of a label.
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Quoted only where YAML needs it, since spreadsheets wrap a line with quotes in more of them.
 * @param {string} text
 */
function yamlText(text) {
  const isPlain =
    /^[a-z][\w:/#.~%?=&-]*(?<!:)$/i.test(text) && !/^(yes|no|on|off|true|false|null)$/i.test(text);
  return isPlain ? text : JSON.stringify(text);
}

/**
 * The rows of the files that these ledgers share, as they now stand.
 * @param {Ledger[]} ledgers
 * @returns {Row[]}
 */
function currentRows(ledgers) {
  const revisions = ledgers.map((ledger) => ledger.revision());
  const replaced = new Set(revisions.flatMap((revision) => revision.replaced));
  // A row cannot apply to most of the tasks, so any one of them may know of its dispute.
  const kept = ledgers[0].rows.map((row, i) => {
    const isDisputed = ledgers.some((ledger) => ledger.rows[i].fate === "disputed");
    return isDisputed ? { ...row, fate: "disputed" } : row;
  });
  const added = revisions.flatMap((revision) => revision.added);
  return [...kept.filter((_, i) => !replaced.has(i)), ...added];
}

/**
 * The `#` lines of an earlier file, as its prefixes and its other slots.
 * @param {string[]} lines
 */
function splitMetadata(lines) {
  /** @type {{prefixes: Record<string, string>, slots: string[]}} */
  const earlier = { prefixes: {}, slots: [] };
  const indentOf = (/** @type {string} */ line) => line.slice(1).search(/[^ ]/);
  const margin = Math.min(...lines.filter((line) => /^# *\w+:/.test(line)).map(indentOf));
  let inCurieMap = false;
  for (const line of lines.filter((text) => text.slice(1).trim() && !text.startsWith(MARK))) {
    const text = line.slice(1 + Math.min(margin, indentOf(line)));
    if (/^\S/.test(text)) inCurieMap = text.startsWith("curie_map:");
    const [, name, iri] = text.match(/^\s+["']?([\w.-]+)["']?:\s+["']?([^\s"']+)/) ?? [];
    if (!inCurieMap) earlier.slots.push(`#${text}`);
    else if (name) earlier.prefixes[name] = iri;
  }
  return earlier;
}

/** @type {(row: Row, prefixes: Prefixes, isMerger: boolean) => Record<string, string>} */
function sssomRecord(row, prefixes, isMerger) {
  const record = {
    ...JSON.parse(row.others || "{}"),
    ...Object.fromEntries(SSSOM_COLUMNS.map((name) => [name, Reflect.get(row, name) ?? ""])),
    ...(row.confidence ? { confidence: row.confidence } : {}),
    subject_id: prefixes.compress(row.subject),
    predicate_id: prefixes.compress(row.predicate_id ?? VERDICTS[row.decision]?.predicate ?? ""),
    predicate_modifier: row.predicate_modifier ?? (row.decision === "rejected" ? "Not" : ""),
    object_id: prefixes.compress(row.object),
    author_id: row.author_id.replace(/[^|]+/g, (id) => prefixes.compress(id)),
    mapping_justification: row.mapping_justification || "semapv:ManualMappingCuration",
  };
  // With no predicate, a note on a class alone would still be read as "no match".
  if (!row.decision && [row.subject, row.object].includes(NO_TERM)) {
    Object.assign(record, { predicate_id: "skos:exactMatch", predicate_modifier: "Not" });
  }
  // Among rows of one source the later date wins, which would end a dispute that nobody settled.
  if (row.fate === "disputed" && isMerger) {
    record.mapping_source = `decisions:${row.file?.replace(/[^\w.-]/gu, (c) => `_${c.codePointAt(0)}`)}`;
  }
  return record;
}

/** @type {(rows: Row[], ledger: Ledger) => {header: string[], table: string[]}} */
function sssomFile(rows, { task, metadata }) {
  const earlier = metadata.map(splitMetadata);
  const declaredEarlier = Object.assign({}, ...earlier.map((file) => file.prefixes).reverse());
  // A namespace that version 0.1.0 made up gives its prefix back to the real one.
  for (const [name, iri] of Object.entries(declaredEarlier)) {
    if (task.moved.some((moved) => renewed(iri, moved) !== iri)) delete declaredEarlier[name];
  }
  const slots = earlier[0]?.slots ?? [];
  const prefixes = new Prefixes({ ...task.prefixes, ...BUILT_IN_PREFIXES, ...declaredEarlier });
  const records = rows.map((row) => sssomRecord(row, prefixes, task.decisions_files.length > 1));
  const columns = [...new Set([...SSSOM_COLUMNS, ...records.flatMap(Object.keys)])];
  const ids = records.flatMap((r) => [
    r.subject_id,
    r.predicate_id,
    r.object_id,
    r.author_id,
    r.mapping_source ?? "",
  ]);
  const named = ids.flatMap((id) => id.split("|")).map((id) => id.split(":")[0]);
  const used = new Set(["semapv", "skos", ...Object.keys(declaredEarlier), ...named]);
  const required = [
    `#mapping_set_id: urn:suture:decisions:${task.sharing[0]}`,
    "#license: https://w3id.org/sssom/license/unspecified",
  ];
  const slotOf = (/** @type {string} */ line) => line.split(":")[0];
  const declared = [...prefixes.namespaces].filter(([name]) => used.has(name)).sort();
  // Curators who started from one file each bring its rows back.
  const body = new Set(records.map((r) => columns.map((name) => cell(r[name])).join("\t")));
  const header = [
    "#curie_map:",
    ...declared.map(([name, iri]) => `#  ${yamlText(name)}: ${yamlText(iri)}`),
    ...required.filter((line) => !slots.map(slotOf).includes(slotOf(line))),
    ...slots,
  ];
  return { header, table: [columns.map(cell).join("\t"), ...body] };
}

/**
 * Never that of an earlier file, which may have been edited since the report was built.
 * @type {(task: Task, isFirst: boolean) => string}
 */
function fileName(task, isFirst) {
  const time = new Date().toTimeString().slice(0, 8).replaceAll(":", "");
  return `${task.name}.decisions${isFirst ? "" : `.${today()}-${time}`}.sssom.tsv`;
}

/** @param {Task} task */
export async function exportDecisions(task) {
  const ledgers = await Promise.all(task.sharing.map(loadLedger));
  for (const ledger of ledgers) ledger.sign(author());
  const { header, table } = sssomFile(currentRows(ledgers), ledgers[0]);
  const version = versionOf([...header, ...table]);
  const earlier = noteExport(task, version);
  const mark = [MARK, ...new Set([version, ...earlier])].join(" ");
  const given = task.decisions_files;
  const name = fileName(task, !given.length && !earlier.length);
  const text = [...header, mark, ...table, ""].join("\n");
  const file = new Blob([text], { type: "text/tab-separated-values" });
  h("a", { href: URL.createObjectURL(file), download: name }).click();
  for (const ledger of ledgers) ledger.markExported();
  notify(`Exported ${counted(table.length - 1, "row")} as ${name}. `, [
    task.decisions > 0 && `It holds the rows of ${given.join(" and ")} too. `,
    ["Run the same command again with ", h("code", `--decisions ${name}`)],
    ", or name it as the task's decisions in the config.",
  ]);
}
