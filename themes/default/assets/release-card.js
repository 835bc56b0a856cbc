// One file on the release page: a heading with its counts and "viewed" mark, and a diff that loads when it is needed.
"use strict";

/**
 * A file as the Go package release lists it.
 * @typedef {object} ReleaseFile
 * @property {string} path
 * @property {string} label the path, or both paths of a rename
 * @property {string} status
 * @property {number} added
 * @property {number} removed
 * @property {number} flags
 * @property {string} basis
 * @property {string} sameAs
 * @property {number} group 0 for a file left to read
 * @property {boolean} folded
 * @property {string[]} packs
 * @property {number} pack
 * @property {number} item
 */
/**
 * What cards need of the page.
 * @typedef {object} CardPage
 * @property {() => boolean} split
 * @property {Set<string>} viewed
 * @property {(file: ReleaseFile, viewed: boolean) => void} setViewed
 * @property {(file: ReleaseFile) => ReleaseFile[]} repeats the files that have the same edit
 */

/* exported FileCard */
class FileCard {
  /** @type {WeakMap<Element, FileCard>} */
  static byElement = new WeakMap();
  static #nearby = new IntersectionObserver((entries) => {
    for (const entry of entries) if (entry.isIntersecting) FileCard.byElement.get(entry.target)?.loadIfOpen();
  }, { rootMargin: "0px 0px 400px" });

  /** @type {DiffView | undefined} */
  view;
  /** @type {Promise<void> | undefined} */
  #loading;
  #body = releaseDom.el("div", "file-body pending");
  #viewed = releaseDom.el("input", "");
  #page;

  /**
   * @param {ReleaseFile} file
   * @param {CardPage} page
   */
  constructor(file, page) {
    const { el, button, link, lineHref, lineCounts, count } = releaseDom;
    this.file = file;
    this.#page = page;
    this.toggle = button("file-name", file.label, () => this.setOpen(!this.open));
    this.#viewed.type = "checkbox";
    this.#viewed.checked = page.viewed.has(file.path);
    this.#viewed.addEventListener("change", () => this.#markViewed());
    const permalink = link("permalink", "#", lineHref(file.path));
    permalink.ariaLabel = "Link to " + file.path;
    const tone = file.status === "added" ? "compatible" : file.status === "removed" ? "breaking" : "";
    this.element = el("article", "file", el("header", "",
      el("h4", "", this.toggle),
      file.flags > 0 && el("span", "badge breaking", count(file.flags, "flag")),
      file.status !== "changed" && el("span", "badge " + tone, file.status),
      lineCounts(file), permalink, el("label", "", this.#viewed, "Viewed")), this.#body);
    FileCard.byElement.set(this.element, this);
    FileCard.#nearby.observe(this.element);
    this.#setHidden(file.group > 0 || this.#viewed.checked);
  }

  get open() { return !this.#body.hidden; }

  /** @param {boolean} hidden */
  #setHidden(hidden) {
    this.#body.hidden = hidden;
    this.toggle.ariaExpanded = String(!hidden);
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.#setHidden(!open);
    // A heading that was stuck to the top of the window would otherwise leave it.
    if (!open && this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
    return this.loadIfOpen();
  }

  toggleViewed() { this.#viewed.click(); }

  #markViewed() {
    this.#page.setViewed(this.file, this.#viewed.checked);
    this.setOpen(!this.#viewed.checked);
  }

  async loadIfOpen() {
    if (this.open) await (this.#loading ??= this.#load().catch((error) => this.#fail(error)));
  }

  /** @param {unknown} error */
  #fail(error) {
    const { el, button } = releaseDom;
    this.#loading = this.view = undefined;
    const message = el("p", "notice breaking", error instanceof Error ? error.message : String(error), " ");
    message.role = "alert";
    message.append(button("", "Try again", () => this.loadIfOpen()));
    this.#body.replaceChildren(message);
  }

  async #load() {
    const { file } = this;
    /** @type {DiffOutline} */
    const outline = JSON.parse(await lazy.item(file.packs[file.pack], file.item));
    /** @type {Map<number, DiffRemark[]>} */
    const remarks = new Map();
    for (const remark of outline.remarks) {
      const line = remark.old ? -remark.line : remark.line;
      if (!remarks.has(line)) remarks.set(line, []);
      remarks.get(line)?.push(remark);
    }
    const layout = { path: file.path, split: this.split, remarks };
    const source = new DiffSource(outline, file.packs);
    const view = new DiffView(source, layout, file.group === 0, (error) => this.#fail(error));
    await view.start(false);
    this.view = view;
    view.setSplit(this.split);
    this.#body.classList.remove("pending");
    this.#body.replaceChildren(...this.#facts(outline, file.basis !== "" && this.#basis(source, view)), view.element);
  }

  /** A file with only one side gains nothing from two columns. */
  get split() {
    return this.#page.split() && this.file.status !== "removed" && (this.file.status !== "added" || this.file.basis !== "");
  }

  /**
   * What the reader should know before the rows.
   * @param {DiffOutline} outline
   * @param {Element | false} basis
   */
  #facts(outline, basis) {
    const { el, link, lineHref, count } = releaseDom;
    const { file } = this;
    const fileLink = (/** @type {string} */ path) => link("", path, lineHref(path));
    const remarkItem = (/** @type {DiffRemark} */ remark) => {
      const item = diffRows.remark(remark);
      if (remark.line) item.append(" · ", link("", "line " + remark.line, lineHref(file.path, remark.line, remark.old)));
      return item;
    };
    const repeats = this.#page.repeats(file);
    const facts = el("div", "file-facts",
      ...outline.facts.map((fact) => el("p", "", fact)),
      basis,
      file.sameAs !== "" && el("p", "", "The same edit as in ", fileLink(file.sameAs), "."),
      FileCard.#list("The same edit is in " + count(repeats.length, "folded file"), repeats, (other) => el("p", "", fileLink(other.path))),
      ...outline.remarks.filter((remark) => remark.label === "flag").slice(0, 10).map(remarkItem));
    const changes = outline.remarks.filter((remark) => remark.label !== "flag");
    facts.append(FileCard.#list(count(changes.length, "API change") + " in this file", changes, remarkItem) || "");
    return facts.childElementCount ? [facts] : [];
  }

  /**
   * @param {DiffSource} source
   * @param {DiffView} view
   */
  #basis(source, view) {
    const { el, button, lineCounts } = releaseDom;
    const whole = button("", "Whole file", () => {
      const pressed = whole.ariaPressed !== "true";
      whole.ariaPressed = String(pressed);
      view.start(pressed).catch((error) => this.#fail(error));
    });
    whole.ariaPressed = "false";
    return el("p", "basis", el("span", "", "A new file, shown against ", el("code", "", this.file.basis), ": ", lineCounts(source)), whole);
  }

  /**
   * A list that is filled when it is first opened.
   * @template T
   * @param {string} title
   * @param {T[]} items
   * @param {(item: T) => Node} draw
   */
  static #list(title, items, draw) {
    if (!items.length) return false;
    const details = releaseDom.el("details", "", releaseDom.el("summary", "", title));
    details.addEventListener("toggle", () => details.append(releaseDom.paged("div", items, draw)), { once: true });
    return details;
  }
}
