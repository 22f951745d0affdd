// What an export was made from, by which a run knows that it can take the place of those files.
// mappings/lineage.py computes the same versions, and reads the mark.

import { preferences } from "./store.js";
/** @import { Task } from "./data.js" */

/** A comment within the YAML of an SSSOM header. */
export const MARK = "# # suture export";

const CRC_STEPS = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/**
 * CRC-32, since a page that is served without TLS has none of the browser's own digests.
 * @param {string[]} lines
 */
export function versionOf(lines) {
  const bytes = new TextEncoder().encode(lines.join("\n"));
  const crc = bytes.reduce((sum, byte) => CRC_STEPS[(sum ^ byte) & 255] ^ (sum >>> 8), -1);
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

/**
 * Notes an export, and gives the versions that it follows: those of the files that the run read,
 * and of the earlier exports from them in this browser.
 * @type {(task: Task, version: string) => string[]}
 */
export function noteExport(task, version) {
  const key = JSON.stringify(["suture exports", location.pathname, task.sharing[0]]);
  const last = preferences.read(key);
  const read = task.lineage.join(" ");
  const earlier = last?.read === read ? last.versions : task.lineage;
  preferences.write(key, { read, versions: [...new Set([version, ...earlier])] });
  return earlier;
}
