// Turns the text of one row into elements. The Go package hunks describes the codes in it.
"use strict";

/* exported diffLine */
var diffLine = (() => {
  const { el, button, count } = releaseDom;

  /** The CSS classes of highlight.Class, in order. */
  const classes = ["", "k", "s", "c", "m", "nf", "nt"];
  // eslint-disable-next-line no-control-regex
  const codes = /([\x01-\x03\x10-\x1f])/;
  /** A longer line is shortened to what lies around its changed words. */
  const longLine = 500;
  const margin = 70;
  /** The most characters that a line shows unasked. */
  const maxShown = 3000;

  /**
   * A stretch of a line in one style. An empty word marks the place of one on the other side.
   * @typedef {{text: string, start: number, colour: string, word: boolean, invisible: boolean}} Stretch
   */

  /** @param {string} text */
  function parse(text) {
    const [content, ...remarks] = text.split("\x03");
    /** @type {Stretch[]} */
    const stretches = [];
    let length = 0, colour = "", word = false, invisible = false;
    content.split(codes).forEach((piece, i) => {
      if (i % 2 === 0) {
        if (piece || word) stretches.push({ text: piece, start: length, colour, word, invisible });
        length += piece.length;
      } else if (piece === "\x01") word = !word;
      else if (piece === "\x02") invisible = !invisible;
      else colour = classes[piece.charCodeAt(0) - 0x10];
    });
    return { stretches, length, remarks };
  }

  /**
   * Chooses the ranges of a line to show.
   * @param {Stretch[]} stretches
   * @param {number} length
   * @param {boolean} changed
   */
  function worthShowing(stretches, length, changed) {
    if (length <= longLine) return [[0, length]];
    const allNew = changed && !stretches.some((s) => s.word);
    const ranges = [[0, allNew ? maxShown : margin]];
    const keep = (/** @type {number} */ from, /** @type {number} */ to) => {
      const last = ranges[ranges.length - 1];
      if (from - last[1] < margin) last[1] = Math.max(last[1], to);
      else ranges.push([from, to]);
    };
    for (const s of stretches) if (s.word || s.invisible) keep(s.start - margin, s.start + s.text.length + margin);
    keep(length, length);
    let left = maxShown;
    return ranges.flatMap(([from, to]) => {
      const taken = Math.min(to - from, left);
      left -= taken;
      return taken > 0 ? [[from, from + taken]] : [];
    });
  }

  /**
   * @param {Stretch} stretch
   * @param {string} text
   * @returns {Node | string}
   */
  function styled({ colour, word, invisible }, text) {
    if (!invisible) return word || colour ? el(word ? "mark" : "span", colour, text) : text;
    const name = el("span", "invisible", text);
    name.title = "A character that would not be visible";
    return name;
  }

  /**
   * Fills a cell with a row's text.
   * @param {HTMLElement} cell
   * @param {string} text
   * @param {boolean} changed whether the row is added or removed
   * @param {boolean} [whole] shows all of a long line
   */
  function fill(cell, text, changed, whole) {
    const { stretches, length, remarks } = parse(text);
    const showAll = () => {
      cell.replaceChildren();
      fill(cell, text, changed, true);
      cell.tabIndex = -1;
      cell.focus({ preventScroll: true });
    };
    let shown = 0;
    const skipTo = (/** @type {number} */ at) => {
      if (at > shown) cell.append(button("elided", `… ${count(at - shown, "character")} …`, showAll));
    };
    for (const [from, to] of whole ? [[0, length]] : worthShowing(stretches, length, changed)) {
      skipTo(from);
      for (const s of stretches) {
        const visible = s.text.slice(Math.max(0, from - s.start), Math.max(0, to - s.start));
        if (visible) cell.append(styled(s, visible));
      }
      shown = to;
    }
    skipTo(length);
    for (const remark of remarks) cell.append(el("span", "row-remark", remark));
    return cell;
  }

  return { fill };
})();
