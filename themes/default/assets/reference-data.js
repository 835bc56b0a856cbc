// Finds any view of any family in the packs, and reads a view's HTML as a tree of rows.
"use strict";

/** @typedef {{releases: string[], unread: number[], shelves: [string, string][]}} Catalog */
/** @typedef {{first: number, end?: number, view: number[]}} Run */
/** @typedef {{api: string, rank: number, runs: Run[]}} Member */
/** @typedef {{path: string, members: Member[], pieces: string[]}} Entry */
/** @typedef {{entry: Entry, api: string, release: number}} Place One family in one API version and release. */
/** @typedef {{item: Element, place: Place}} Row */
/**
 * @typedef {object} Branch A list of rows below a row.
 * @property {string} key Tells it from its siblings, and is empty if it has none.
 * @property {Element} source The details element of an inline object, or the link to a named type.
 * @property {string} type Identifies a named type, and is empty for an inline object.
 * @property {() => Promise<{content: ParentNode, place: Place}>} load The content is shared: clone it to show it.
 */

/* exported referenceData */
var referenceData = (() => {
  const view = /** @type {HTMLElement} */ (document.getElementById("view"));
  /** @type {Map<string, any>} */
  const packs = new Map();
  /** @type {WeakMap<Run, DocumentFragment>} */
  const views = new WeakMap();

  /** @param {string} path */
  async function loadJSON(path) {
    const text = await deltadoc.load(path);
    if (!packs.has(path)) packs.set(path, JSON.parse(text));
    return packs.get(path);
  }

  /** @returns {Promise<Catalog>} */
  const catalog = () => loadJSON(new URL("../catalog.js", location.href).href);

  /**
   * @param {string} path of a family's page, from the package's folder
   * @returns {Promise<Entry>}
   */
  async function entry(path) {
    const shelf = (await catalog()).shelves.filter(([first]) => first <= path).pop();
    /** @type {Entry[]} */
    const entries = shelf ? await loadJSON(shelf[1]) : [];
    const found = entries.find((e) => e.path === path);
    if (!found) throw new Error("The site has been rebuilt. Reload the page.");
    return found;
  }

  /** @returns {Promise<Entry>} the page's own family. One that has a single view is in no pack. */
  async function ownEntry() {
    const { family, api = "" } = view.dataset;
    if (family) return entry(family);
    return { path: "", members: [{ api, rank: 0, runs: [{ first: 0, view: [0] }] }], pieces: [view.innerHTML] };
  }

  /**
   * @param {Member} member
   * @param {number} release
   */
  const runAt = (member, release) => member.runs.find((run) => run.first <= release && release < (run.end ?? Infinity));

  /**
   * @param {Entry} entry
   * @param {number} release
   */
  const membersAt = (entry, release) => entry.members.filter((member) => runAt(member, release));

  /** @param {string} html written by the site's build */
  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content;
  }

  /**
   * @param {Place} place
   * @returns {DocumentFragment} the view, which is shared
   */
  function content({ entry, api, release }) {
    const member = entry.members.find((m) => m.api === api);
    const run = member && runAt(member, release);
    if (!run) throw new Error("This release's description of the type could not be read.");
    const parsed = views.get(run) ?? parse(run.view.map((piece) => entry.pieces[piece]).join(""));
    views.set(run, parsed);
    return parsed;
  }

  /**
   * @param {Element} details
   * @param {Place} place
   * @returns {ParentNode} what it holds, or will once it is loaded
   */
  function inside(details, place) {
    const piece = details.getAttribute("data-piece");
    return piece === null ? details : parse(place.entry.pieces[Number(piece)]);
  }

  /**
   * @param {Row} row
   * @returns {Branch[]}
   */
  function branches({ item, place }) {
    /** @type {Branch[]} */
    const found = [];
    for (const source of item.querySelectorAll(":scope > details:not(.named-type)")) {
      found.push({ key: String(found.length + 1), source, type: "", load: async () => ({ content: inside(source, place), place }) });
    }
    for (const source of item.querySelectorAll(":scope > .sig > .type > a")) {
      const path = (source.getAttribute("href") ?? "").replace(/^\.\.\/|\?.*/g, "");
      const api = source.getAttribute("data-api") ?? place.api;
      const type = [path, api, place.release].join(" ");
      const load = async () => {
        const target = { entry: await entry(path), api, release: place.release };
        return { content: content(target), place: target };
      };
      if (!found.some((branch) => branch.type === type)) found.push({ key: source.textContent ?? "", source, type, load });
    }
    if (found.length === 1) found[0].key = "";
    return found;
  }

  /**
   * @param {ParentNode} parent a view, or a branch's content
   * @returns {Element[]} its own rows, without those below them
   */
  function items(parent) {
    const lists = [...parent.children].flatMap((child) => (child.matches("section") ? [...child.children] : [child]));
    return lists.filter((list) => list.matches("ul.fields")).flatMap((list) => [...list.children]);
  }

  /**
   * @param {Element} item
   * @returns {string} the wire name, which is empty for a row that stands for a whole body or type
   */
  function name(item) {
    if (item.classList.contains("whole")) return "";
    const encoded = item.id.slice(item.id.lastIndexOf(".") + 1).split(":")[0];
    return new URLSearchParams("name=" + encoded.replaceAll("~", "%")).get("name") ?? "";
  }

  return { view, catalog, ownEntry, membersAt, content, inside, branches, items, name };
})();
