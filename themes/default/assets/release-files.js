// The "Files changed" part of the release page: its groups, filter, layout and "viewed" marks.
"use strict";

/**
 * The list of files as the Go package release stores it, a column per member.
 * @typedef {object} FileIndex
 * @property {string[][]} batches
 * @property {string[]} paths
 * @property {number[][]} numbers
 * @property {string[]} statuses
 * @property {Record<number, {label?: string, basis?: string, sameAs?: string, flags?: number}>} extras
 */

/* exported ChangedFiles */
class ChangedFiles {
  /** @type {Map<ReleaseFile, FileCard>} */
  #cards = new Map();
  #atTop = new IntersectionObserver((entries) => {
    const card = entries.filter((entry) => entry.isIntersecting).map((entry) => FileCard.byElement.get(entry.target)).pop();
    if (card) this.#markCurrent(card.file);
  }, { rootMargin: "-3% 0px -96%" });
  #narrow = matchMedia("(max-width: 44rem)");
  #split = releaseDom.kept("layout") === "split";
  #section;
  #files;
  #viewedKey;
  #groups;

  /**
   * @param {HTMLElement} section
   * @param {FileIndex} index
   */
  constructor(section, index) {
    this.#section = section;
    this.#files = ChangedFiles.#unpack(index);
    this.#viewedKey = "viewed-" + section.dataset.key;
    /** @type {Set<string>} */
    this.viewed = new Set(this.#keptViewed());
    this.filter = /** @type {HTMLInputElement} */ (this.#part("#file-filter"));
    this.#groups = [...section.querySelectorAll("[data-group]")].map((element) => {
      const number = Number(element.getAttribute("data-group")), details = element.closest("details");
      const list = new CardList(element, (file) => this.#cardOf(file), number === 0);
      details?.addEventListener("toggle", () => list.start());
      return { number, details, list };
    });
    this.filter.addEventListener("input", () => this.#applyFilter());
    this.#part("#file-folded")?.addEventListener("change", () => this.#drawTree());
    this.#part("#file-unified")?.addEventListener("click", () => this.setSplit(false));
    this.#part("#file-split")?.addEventListener("click", () => this.setSplit(true));
    this.#part("#file-tree-toggle")?.addEventListener("click", () => this.#showTree(section.classList.contains("no-tree")));
    this.#narrow.addEventListener("change", () => this.#applyLayout());
    this.#applyFilter();
    this.#applyLayout();
    this.#drawProgress();
  }

  /**
   * @param {FileIndex} index
   * @returns {ReleaseFile[]}
   */
  static #unpack({ batches, paths, numbers, statuses, extras }) {
    return paths.map((path, i) => {
      const [group, added, removed, batch, pack, item] = numbers.map((column) => column[i]);
      const usual = { path, label: path, status: statuses[i], flags: 0, basis: "", sameAs: "" };
      return { ...usual, group, folded: group > 1, added, removed, packs: batches[batch], pack, item, ...extras[i] };
    });
  }

  /** @param {string} selector */
  #part(selector) { return this.#section.querySelector(selector); }

  /** @param {ReleaseFile} file */
  #cardOf(file) {
    const card = this.#cards.get(file) ?? new FileCard(file, this);
    this.#cards.set(file, card);
    this.#atTop.observe(card.element);
    return card;
  }

  /** The files that pass the filter, in the order of the page. */
  get matching() { return this.#groups.flatMap(({ list }) => list.files); }

  /** @param {ReleaseFile} file */
  repeats(file) { return this.#files.filter((other) => other.sameAs === file.path); }

  split() { return this.#split && !this.#narrow.matches; }

  /** @param {boolean} split */
  setSplit(split) {
    this.#split = split;
    releaseDom.kept("layout", split ? "split" : "unified");
    this.#applyLayout();
  }

  #applyLayout() {
    this.#part("#file-unified")?.setAttribute("aria-pressed", String(!this.#split));
    this.#part("#file-split")?.setAttribute("aria-pressed", String(this.#split));
    for (const card of this.#cards.values()) card.view?.setSplit(card.split);
  }

  /** @param {boolean} show */
  #showTree(show) {
    this.#section.classList.toggle("no-tree", !show);
    this.#part("#file-tree-toggle")?.setAttribute("aria-expanded", String(show));
    this.#part("#file-tree-toggle")?.replaceChildren(show ? "Hide list" : "Show list");
  }

  #applyFilter() {
    const words = this.filter.value.toLowerCase().split(" ").filter(Boolean);
    const matching = this.#files.filter((file) => words.every((word) => `${file.path} ${file.label}`.toLowerCase().includes(word)));
    for (const { number, details, list } of this.#groups) {
      list.reset(matching.filter((file) => file.group === number));
      if (!details || details.open) list.start();
      details?.querySelector(".matches")?.replaceChildren(words.length ? `${releaseDom.number(list.files.length)} of ` : "");
    }
    this.#part("#file-matches")?.replaceChildren(words.length ? releaseDom.count(matching.length, "matching file") : "");
    this.#drawTree();
  }

  /** Folded files are in the tree when they are asked for, by the box or by a filter. */
  #drawTree() {
    const all = this.filter.value.trim() !== "" || this.#part("#file-folded:checked") !== null;
    this.#part("#file-tree")?.replaceChildren(releaseTree.draw(this.matching.filter((file) => all || !file.folded), this.viewed));
  }

  #keptViewed() { return releaseDom.kept(this.#viewedKey)?.split("\n").filter(Boolean) ?? []; }

  /**
   * @param {ReleaseFile} file
   * @param {boolean} viewed
   */
  setViewed(file, viewed) {
    // Another tab may have added marks since this one read them.
    const others = this.#keptViewed().filter((path) => path !== file.path);
    releaseDom.kept(this.#viewedKey, [...others, viewed ? file.path : ""].join("\n"));
    if (viewed) this.viewed.add(file.path);
    else this.viewed.delete(file.path);
    this.#treeEntry(file)?.classList.toggle("viewed", viewed);
    this.#drawProgress();
  }

  /** @param {ReleaseFile} file */
  #treeEntry(file) { return this.#part(`#file-tree a[href="${CSS.escape(releaseDom.lineHref(file.path))}"]`); }

  #drawProgress() {
    const toRead = this.#files.filter((file) => !file.group);
    const done = toRead.filter((file) => this.viewed.has(file.path)).length;
    this.#part("#file-progress")?.replaceChildren(`${releaseDom.number(done)} of ${releaseDom.number(toRead.length)} viewed`);
  }

  /**
   * Puts a file's card in the page, whatever the filter, and returns it.
   * @param {string} path
   */
  bring(path) {
    const file = this.#files.find((f) => f.path === path);
    const group = this.#groups.find(({ number }) => number === file?.group);
    if (!file || !group) return undefined;
    if (!group.list.files.includes(file)) {
      this.filter.value = "";
      this.#applyFilter();
    }
    group.list.include(file);
    if (group.details) group.details.open = true;
    this.#markCurrent(file);
    return this.#cardOf(file);
  }

  /**
   * Marks a file in the tree, and scrolls the tree alone to it.
   * @param {ReleaseFile} file
   */
  #markCurrent(file) {
    const tree = this.#part("#file-tree"), entry = this.#treeEntry(file);
    this.#part("#file-tree [aria-current]")?.removeAttribute("aria-current");
    if (!tree || !(entry instanceof HTMLElement)) return;
    entry.ariaCurrent = "true";
    const top = entry.offsetTop - tree.scrollTop;
    if (top < 0 || top > tree.clientHeight - entry.offsetHeight) tree.scrollTop = entry.offsetTop - tree.clientHeight / 3;
  }
}
