// Draws the table of which API versions have which fields.
"use strict";

/* exported referenceMatrix */
var referenceMatrix = (() => {
  const { element, table, failure, apiLabel, address } = referenceUI;
  const { top, below, facts, only } = referenceRows;
  const marks = { absent: ["", "absent"], same: ["●", "present"], added: ["+", "added"], changed: ["~", "changed"], removed: ["−", "removed"] };
  /** How many levels of envelopes start open. */
  const maxEnvelopes = 2;

  /**
   * @param {Line} line
   * @param {number} i a column
   * @param {boolean} follows whether the column is the API version after the one before it
   */
  function cell({ rows }, i, follows) {
    const row = rows[i];
    const before = follows ? rows[i - 1] : row;
    /** @type {keyof typeof marks} */
    let mark = row ? "same" : "absent";
    if (!row !== !before) mark = row ? "added" : "removed";
    else if (only(row, before).length || only(before, row).length) mark = "changed";
    const [sign, word] = marks[mark];
    const title = [word, ...facts(row)].join("\n");
    return element("td", { class: mark, title }, element("span", { role: "img", "aria-label": word }, sign));
  }

  /**
   * Makes a line's row.
   * @param {Line} line
   * @param {Place[]} places
   * @param {number} depth
   */
  function draw(line, places, depth) {
    const label = line.name || (line.rows.find(Boolean)?.item.querySelector(".sig")?.firstElementChild?.textContent ?? "");
    const heading = element("th", { scope: "row" });
    heading.style.setProperty("--depth", String(depth));
    const cells = places.map((place, i) => cell(line, i, i > 0 && place.api !== "" && places[i - 1].api !== ""));
    const tr = element("tr", { "data-depth": String(depth) }, heading, ...cells);
    const branches = line.rows.map((row) => (row ? referenceData.branches(row).length : 0));
    if (!branches.some(Boolean)) {
      heading.append(element("span", {}, label));
      return tr;
    }
    const button = element("button", { type: "button", "aria-expanded": "false" }, label);
    const toggle = () => expand(tr, button, () => below(line).then((lines) => lines.map((l) => draw(l, places, depth + 1))));
    button.addEventListener("click", toggle);
    heading.append(button);
    // A union of a hundred types would load as many packs.
    const envelope = line.rows.some((row) => row?.item.classList.contains("envelope")) && branches.every((count) => count <= 1);
    if (envelope && depth < maxEnvelopes) queueMicrotask(toggle);
    return tr;
  }

  /**
   * Opens or closes the rows below a row.
   * @param {HTMLElement} tr
   * @param {HTMLElement} button
   * @param {() => Promise<HTMLElement[]>} load
   */
  async function expand(tr, button, load) {
    const opening = button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", String(opening));
    const rows = opening ? await load().catch((error) => [wide(failure(error), tr.children.length, Number(tr.dataset.depth) + 1)]) : [];
    while (Number(tr.nextElementSibling?.getAttribute("data-depth")) > Number(tr.dataset.depth)) tr.nextElementSibling?.remove();
    if (button.getAttribute("aria-expanded") === "true") tr.after(...rows);
  }

  /**
   * @param {Node} content
   * @param {number} columns
   * @param {number} depth
   */
  const wide = (content, columns, depth) =>
    element("tr", { class: "group", "data-depth": String(depth) }, element("td", { colspan: String(columns) }, content));

  /**
   * @param {Entry} entry
   * @param {number} release
   * @returns {HTMLElement[]} the matrix and its key, or nothing if the release has one API version
   */
  function matrix(entry, release) {
    const members = referenceData.membersAt(entry, release);
    if (members.length < 2) return [];
    const places = members.map(({ api }) => ({ entry, api, release }));
    const body = element("tbody", {});
    let section = "";
    for (const line of top(places)) {
      if (line.section !== section) body.append(wide(element("strong", {}, (section = line.section)), places.length + 1, 0));
      body.append(draw(line, places, 0));
    }
    const headings = members.map(({ api }) => {
      const url = address({ api: apiLabel(api), field: null, in: null });
      return element("a", { href: url.search }, apiLabel(api));
    });
    const key = Object.values(marks).filter(([sign]) => sign).map(([sign, word]) => sign + " " + word);
    return [
      element("p", { class: "muted" }, key.join(", "), ", against the API version before. Open a field for those inside it."),
      table("Fields by API version", members.length > 5 ? "matrix crowded" : "matrix", ["Field", ...headings], body),
    ];
  }

  return matrix;
})();
