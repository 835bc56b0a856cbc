// Lays rows out, unified or side by side, with their line numbers and remarks.
"use strict";

/**
 * A line of a diff. A number is 0 on a side that lacks the line.
 * @typedef {{op: string, text: string, old: number, new: number}} DiffRow
 */
/** @typedef {{line: number, old?: boolean, tone: string, label: string, text: string, link: string}} DiffRemark */
/**
 * @typedef {object} DiffLayout
 * @property {string} path
 * @property {boolean} split
 * @property {Map<number, DiffRemark[]>} remarks by line, negative in the old file
 */

/* exported diffRows */
var diffRows = (() => {
  const { el, link, lineHref, count } = releaseDom;

  /** @type {Record<string, string>} */
  const tones = { "+": "ins", "-": "del", " ": "same" };
  const remarksPerLine = 5;

  /**
   * @param {DiffLayout} layout
   * @param {DiffRow | undefined} row
   * @param {"old" | "new"} side
   */
  function lineNumber(layout, row, side) {
    const className = `ln ${side} ${row ? tones[row.op] : "none"}`;
    if (!row?.[side]) return el("span", className);
    const number = link(className, String(row[side]), lineHref(layout.path, row[side], side === "old"));
    // Thousands of tab stops would trap a keyboard.
    number.tabIndex = -1;
    number.dataset[side] = String(row[side]);
    return number;
  }

  /** @param {DiffRow | undefined} row */
  function cell(row) {
    return row ? diffLine.fill(el("code", tones[row.op]), row.text, row.op !== " ") : el("span", "none");
  }

  /**
   * Pairs each added row with the removed row before it.
   * @param {DiffRow[]} rows
   */
  function sideBySide(rows) {
    /** @type {(DiffRow | undefined)[][]} */
    const pairs = [];
    rows.forEach((row, i) => {
      if (row.op === "+" && rows[i - 1]?.op === "-") pairs[pairs.length - 1][1] = row;
      else pairs.push([row.op === "+" ? undefined : row, row.op === "-" ? undefined : row]);
    });
    return pairs;
  }

  /**
   * Puts the removed rows of each edit before its added ones.
   * @param {DiffRow[]} rows
   */
  function unified(rows) {
    /** @type {DiffRow[]} */
    const ordered = [];
    /** @type {DiffRow[]} */
    const added = [];
    for (const row of rows) {
      if (row.op === " ") ordered.push(...added.splice(0));
      (row.op === "+" ? added : ordered).push(row);
    }
    return [...ordered, ...added].map((row) => [row, row]);
  }

  /**
   * A flag or API change, linked to its place in the summary.
   * @param {DiffRemark} about
   */
  function remark(about) {
    return el("p", "remark", el("span", "badge " + about.tone, about.label), " ", link("", about.text, about.link));
  }

  /**
   * @param {DiffRow[]} rows
   * @param {DiffLayout} layout
   */
  function draw(rows, layout) {
    const element = el("div", layout.split ? "rows split" : "rows");
    for (const [left, right] of layout.split ? sideBySide(rows) : unified(rows)) {
      element.append(el("div", "row",
        lineNumber(layout, left, "old"), layout.split && cell(left), lineNumber(layout, right, "new"), cell(right)));
      const remarks = [-(left?.old ?? 0), right?.new ?? 0].flatMap((line) => (line && layout.remarks.get(line)) || []);
      element.append(...remarks.slice(0, remarksPerLine).map(remark));
      if (remarks.length > remarksPerLine) element.append(el("p", "remark", `and ${count(remarks.length - remarksPerLine, "other")}`));
    }
    return element;
  }

  return { draw, remark };
})();
