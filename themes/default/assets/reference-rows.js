// Lines up the rows of several views, for the matrix and for the comparison of two.
"use strict";

/**
 * @typedef {object} Line One field across views.
 * @property {string} section The heading of the section that it is in.
 * @property {string} name Its wire name.
 * @property {string} path Its dotted wire name from the top of the section.
 * @property {string} way "input" or "output" if it, or a field above it, travels one way only.
 * @property {(Row | undefined)[]} rows One for each view.
 */

/* exported referenceRows */
var referenceRows = (() => {
  const { branches, content, items, name } = referenceData;

  /** @param {Element} item */
  const wayOf = (item) => ["input", "output"].find((way) => item.classList.contains(way)) ?? "";

  /**
   * @param {{key: string, row: Row, section: string}[][]} lists the keyed rows of each view
   * @param {Line} [parent]
   * @returns {Line[]}
   */
  function align(lists, parent) {
    /** @type {Map<string, Line>} */
    const lines = new Map();
    lists.forEach((list, i) => {
      for (const { key, row, section } of list) {
        const way = wayOf(row.item);
        if (parent?.way && way && way !== parent.way) continue;
        const own = name(row.item);
        const path = [parent?.path, own].filter(Boolean).join(".");
        const line = lines.get(key) ?? { section, name: own, path, way: parent?.way || way, rows: lists.map(() => undefined) };
        line.rows[i] = row;
        lines.set(key, line);
      }
    });
    const sections = [...new Set([...lines.values()].map((line) => line.section))];
    return [...lines.values()].sort((a, b) => sections.indexOf(a.section) - sections.indexOf(b.section) || a.name.localeCompare(b.name, "en"));
  }

  /**
   * @param {Place[]} places
   * @returns {Line[]} their own fields
   */
  function top(places) {
    /** @param {Element} item */
    const heading = (item) => item.closest("section")?.firstElementChild?.textContent ?? "";
    return align(places.map((place) => items(content(place)).map((item) => ({ key: item.id, row: { item, place }, section: heading(item) }))));
  }

  /**
   * @param {Line} line
   * @returns {Promise<Line[]>} the fields below it
   */
  async function below(line) {
    /** @param {Branch} branch */
    async function rowsOf(branch) {
      const { content, place } = await branch.load();
      /** @param {Element} item */
      const step = (item) => (item.classList.contains("whole") ? "" : item.id.slice(item.id.lastIndexOf(".")));
      return items(content).map((item) => ({ key: branch.key + step(item), row: { item, place }, section: line.section }));
    }
    const lists = line.rows.map(async (row) => (await Promise.all(row ? branches(row).map(rowsOf) : [])).flat());
    return align(await Promise.all(lists), line);
  }

  /**
   * @param {Row | undefined} row
   * @returns {string[]} what the row says of its field, descriptions aside
   */
  function facts(row) {
    if (!row) return [];
    /** @param {string} selector */
    const all = (selector) => [...row.item.querySelectorAll(":scope > " + selector)];
    return [
      ...all(".sig > :is(.type, span.badge)").map((node) => node.textContent ?? ""),
      ...all(".facts dd").map((dd) => dd.parentElement?.firstElementChild?.textContent + ": " + dd.textContent),
      ...all(".values > tbody > tr > th").map((th) => th.closest("table")?.querySelector("th")?.textContent + ": " + th.textContent),
    ];
  }

  /**
   * @param {Row | undefined} row
   * @param {Row | undefined} other
   * @returns {string[]} the facts that only the first has
   */
  function only(row, other) {
    const shared = new Set(facts(other));
    return facts(row).filter((fact) => !shared.has(fact));
  }

  return { top, below, facts, only };
})();
