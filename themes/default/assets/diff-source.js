// Reads one file's rows from its packs. Rows are numbered from 0 through all of its blocks.
"use strict";

/**
 * What the Go package hunks stores of a file.
 * @typedef {object} DiffOutline
 * @property {string[]} facts
 * @property {DiffRemark[]} remarks
 * @property {{head?: string, folds?: string[], parts: number[][]}[]} blocks
 */
/**
 * The rows from start to end: a hunk, or with no head the context between two.
 * @typedef {{start: number, end: number, head?: string, folds?: string[]}} DiffBlock
 */
/**
 * Rows that load together, after the given numbers of old and new lines.
 * @typedef {{start: number, end: number, old: number, new: number, pack: string, item: number}} DiffPart
 */

/* exported DiffSource */
class DiffSource {
  /** @type {DiffBlock[]} */
  blocks = [];
  /** @type {DiffPart[]} */
  #parts = [];
  length = 0;
  added = 0;
  removed = 0;

  /**
   * @param {DiffOutline} outline
   * @param {string[]} packs
   */
  constructor(outline, packs) {
    const before = { old: 0, new: 0 };
    for (const { head, folds, parts } of outline.blocks) {
      const start = this.length;
      for (const [pack, item, rows, oldLines, newLines] of parts) {
        this.#parts.push({ start: this.length, end: this.length + rows, ...before, pack: packs[pack], item });
        this.length += rows;
        before.old += oldLines;
        before.new += newLines;
        this.added += rows - oldLines;
        this.removed += rows - newLines;
      }
      this.blocks.push({ start, end: this.length, head, folds });
    }
  }

  /**
   * Returns the members of an ascending list that overlap a range of rows.
   * @template {{start: number, end: number}} T
   * @param {T[]} list
   * @param {number} from
   * @param {number} to
   */
  static within(list, from, to) {
    return list.filter((member) => member.end > from && member.start < to);
  }

  /**
   * @param {DiffPart} part
   * @returns {Promise<DiffRow[]>}
   */
  static async #read(part) {
    let { old, new: now } = part;
    const lines = (await lazy.item(part.pack, part.item)).split("\n", part.end - part.start);
    return lines.map((line) => ({ op: line[0], text: line.slice(1), old: line[0] === "+" ? 0 : ++old, new: line[0] === "-" ? 0 : ++now }));
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  async rows(from, to) {
    const parts = DiffSource.within(this.#parts, from, to);
    const rows = (await Promise.all(parts.map(DiffSource.#read))).flat();
    return rows.slice(from - parts[0].start, to - parts[0].start);
  }

  /**
   * Returns the number of the row that holds a line, or -1.
   * @param {number} line
   * @param {"old" | "new"} side
   */
  async find(line, side) {
    const part = this.#parts.filter((p) => p[side] < line).pop();
    const index = part ? (await DiffSource.#read(part)).findIndex((row) => row[side] === line) : -1;
    return part && index >= 0 ? part.start + index : -1;
  }
}
