// Shows one file's diff: some ranges of rows, and a bar with buttons for each range that is left out.
"use strict";

/** @typedef {{start: number, end: number, shown: boolean, element?: HTMLElement}} DiffPiece */
/** @typedef {(block: DiffBlock) => boolean} DiffChoice */
/**
 * A button that shows rows: from one on, in the chosen blocks or in any.
 * @typedef {{label: string, title?: string, from: number, chosen?: DiffChoice, rows: number}} DiffOffer
 */

/* exported DiffView */
class DiffView {
  /** How many rows show at first, on a click for more, at most on one click, and on a click for context. */
  static #first = 300;
  static #more = 1000;
  static #most = 10000;
  static #step = 20;

  element = releaseDom.el("div", "diff");
  /** @type {DiffPiece[]} */
  #pieces = [];
  #whole = false;
  #source;
  #layout;
  #collapse;
  #report;

  /**
   * @param {DiffSource} source
   * @param {DiffLayout} layout
   * @param {boolean} collapse whether mechanical hunks start collapsed
   * @param {(error: unknown) => void} report is told when a click fails
   */
  constructor(source, layout, collapse, report) {
    this.#source = source;
    this.#layout = layout;
    this.#collapse = collapse;
    this.#report = report;
  }

  /** @type {DiffChoice} */
  #toRead = (block) => this.#whole || (!!block.head && !(this.#collapse && block.folds));

  /**
   * Starts afresh, with the hunks or with the whole new file.
   * @param {boolean} whole
   */
  start(whole) {
    this.#whole = whole;
    const all = { start: 0, end: this.#source.length, shown: false };
    this.#pieces = all.end ? [all] : [];
    return this.#show(all, 0, this.#toRead, DiffView.#first);
  }

  /** @param {boolean} split */
  setSplit(split) {
    if (split === this.#layout.split) return;
    this.#layout.split = split;
    this.#pieces = this.#pieces.map((piece) => ({ ...piece, element: undefined }));
    this.#draw().catch(this.#report);
  }

  /**
   * Brings a line into the diff and returns its number's element, if the file has such a line.
   * @param {number} line
   * @param {"old" | "new"} side
   */
  async reveal(line, side) {
    const row = await this.#source.find(line, side);
    const [piece] = DiffSource.within(this.#pieces, row, row + 1);
    if (piece && !piece.shown) await this.#show(piece, Math.max(piece.start, row - 6), () => true, 2 * DiffView.#step);
    return this.element.querySelector(`[data-${side}="${line}"]`);
  }

  /**
   * Shows rows of a hidden piece: from a row on, in the chosen blocks, and up to a number.
   * @param {DiffPiece} piece
   * @param {number} from
   * @param {DiffChoice} chosen
   * @param {number} budget
   */
  #show(piece, from, chosen, budget) {
    /** @type {DiffPiece[]} */
    const parts = [];
    let done = piece.start;
    for (const block of DiffSource.within(this.#source.blocks, from, piece.end).filter(chosen)) {
      if (budget <= 0) break;
      const start = Math.max(block.start, from);
      let end = Math.min(block.end, piece.end);
      // A hunk is cut only if much of it remains.
      if (end - start > budget + (block.head ? DiffView.#step : 0)) end = start + budget;
      if (start > done) parts.push({ start: done, end: start, shown: false });
      parts.push({ start, end, shown: true });
      budget -= end - start;
      done = end;
    }
    if (done < piece.end) parts.push({ start: done, end: piece.end, shown: false });
    this.#pieces = this.#pieces.flatMap((other) => (other === piece ? parts : [other]));
    return this.#draw();
  }

  /** Brings the elements into line with the pieces. */
  async #draw() {
    await Promise.all(this.#pieces.map(async (piece) => {
      piece.element ??= piece.shown ? await this.#rows(piece) : this.#bar(piece);
    }));
    const elements = this.#pieces.flatMap((piece) => piece.element ?? []);
    const wanted = new Set(/** @type {Element[]} */ (elements));
    for (const child of [...this.element.children]) if (!wanted.has(child)) child.remove();
    elements.forEach((element, i) => {
      if (element.parentNode) return;
      if (i === 0) this.element.prepend(element);
      else elements[i - 1].after(element);
    });
  }

  /** @param {DiffPiece} piece */
  async #rows(piece) {
    let rows = await this.#source.rows(piece.start, piece.end);
    if (this.#whole) {
      rows = rows.filter((row) => row.new).map((row) => ({ ...row, op: "+", old: 0, text: row.text.replaceAll("\x01", "") }));
    }
    const element = diffRows.draw(rows, { ...this.#layout, split: this.#layout.split && !this.#whole });
    const head = piece.start === 0 && this.#head(0);
    if (head) element.prepend(releaseDom.el("div", "gap", head));
    return element;
  }

  /**
   * The first line of the hunk that starts at a row.
   * @param {number} row
   */
  #head(row) {
    const [block] = DiffSource.within(this.#source.blocks, row, row + 1);
    return !this.#whole && block?.start === row && block.head && releaseDom.el("span", "hunk-head", block.head);
  }

  /** @param {DiffPiece} piece */
  #bar(piece) {
    const { el, count } = releaseDom;
    const blocks = DiffSource.within(this.#source.blocks, piece.start, piece.end);
    const unread = blocks.filter(this.#toRead).reduce((sum, b) => sum + Math.min(b.end, piece.end) - Math.max(b.start, piece.start), 0);
    const offers = unread ? this.#offerUnread(piece, unread) : this.#offerContext(piece, blocks.filter((block) => block.head));
    const buttons = offers.map(({ label, title, from, chosen, rows }) => {
      const button = releaseDom.button("", label, () => {
        this.#show(piece, from, chosen ?? (() => true), rows).then(() => this.#refocus(piece, label), this.#report);
      });
      if (title) button.title = title;
      return button;
    });
    const left = unread > 0 && el("span", "", count(unread, "more line") + " to read");
    return el("div", unread ? "gap unread" : "gap", ...buttons, left, !unread && this.#head(piece.end));
  }

  /**
   * @param {DiffPiece} piece
   * @param {number} unread
   * @returns {DiffOffer[]}
   */
  #offerUnread(piece, unread) {
    const offer = (/** @type {string} */ label, /** @type {number} */ rows) => [{ label, from: piece.start, chosen: this.#toRead, rows }];
    const next = (/** @type {number} */ rows) => offer(`Show the next ${releaseDom.number(rows)}`, rows);
    return [...(unread > DiffView.#more ? next(DiffView.#more) : []), ...(unread > DiffView.#most ? next(DiffView.#most) : offer("Show all", unread))];
  }

  /**
   * @param {DiffPiece} piece
   * @param {DiffBlock[]} hunks the mechanical ones in it
   */
  #offerContext({ start, end }, hunks) {
    const { count, number } = releaseDom;
    const size = end - start, step = DiffView.#step, more = DiffView.#more;
    const down = (/** @type {number} */ rows) => ({ label: `↓ ${number(rows)}`, title: `Show the next ${count(rows, "line")}`, from: start, rows });
    const up = (/** @type {number} */ rows) => ({ label: `↑ ${number(rows)}`, title: `Show the ${count(rows, "line")} before`, from: end - rows, rows });
    /** @type {DiffOffer[]} */
    const offers = [];
    if (size > step && start > 0) offers.push(down(step));
    if (size > step && end < this.#source.length) offers.push(up(step));
    if (hunks.length) {
      const kinds = [...new Set(hunks.flatMap((block) => block.folds ?? []))].join(", ");
      offers.push({ label: `Show ${count(hunks.length, "mechanical hunk")}: ${kinds}`, from: start, chosen: (block) => !!block.head, rows: more });
    } else if (size <= more) offers.push({ ...down(size), label: "↕ " + count(size, "line"), title: "Show these unchanged lines" });
    else offers.push(start === 0 && end < this.#source.length ? up(more) : down(more));
    return offers;
  }

  /**
   * Moves the focus from a bar that is gone to the like button in what replaced it, or else to the new rows.
   * @param {DiffPiece} piece
   * @param {string} label
   */
  #refocus(piece, label) {
    const elements = DiffSource.within(this.#pieces, piece.start, piece.end).flatMap((p) => p.element ?? []);
    const like = elements.flatMap((e) => [...e.querySelectorAll("button")]).find((button) => button.textContent === label);
    if (!like && elements.length) elements[0].tabIndex = -1;
    (like ?? elements[0])?.focus({ preventScroll: true });
  }
}
