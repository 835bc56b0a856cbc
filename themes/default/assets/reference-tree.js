// Makes a view's tree of fields expandable, and goes to a field at any depth.
"use strict";

/* exported referenceTree */
var referenceTree = (() => {
  const { view, branches, inside, items, name } = referenceData;
  const { element, failure, apiLabel, state } = referenceUI;
  /** Types refer to each other densely, so one click opens no more than this many. */
  const maxExpanded = 150;
  /** How many named types deep envelopes open by themselves. */
  const maxEnvelopes = 2;
  /** @type {WeakMap<Element, () => Promise<void>>} */
  const fillers = new WeakMap();
  /** @type {Set<Promise<void>>} */
  const loading = new Set();

  /**
   * Fills a details element when it first opens. After a failure, it tries again on the next opening.
   * @param {HTMLDetailsElement} details
   * @param {() => Promise<void>} fill
   */
  function onDemand(details, fill) {
    /** @type {Promise<void> | undefined} */
    let filled;
    const once = () => {
      if (filled) return filled;
      details.querySelector(":scope > .failure")?.remove();
      const attempt = fill().catch((error) => {
        details.append(failure(error));
        filled = undefined;
      });
      loading.add(attempt);
      return (filled = attempt.finally(() => loading.delete(attempt)));
    };
    fillers.set(details, once);
    details.addEventListener("toggle", () => details.open && once());
    if (details.open) once();
  }

  /** @param {HTMLDetailsElement} details */
  async function open(details) {
    details.open = true;
    await fillers.get(details)?.();
  }

  /**
   * Gives a fragment's rows the anchors that they have below a row.
   * @param {ParentNode} fragment
   * @param {string} prefix
   */
  function rebase(fragment, prefix) {
    for (const item of fragment.querySelectorAll(".fields > li")) {
      item.id = item.id.replace(/^[^.:]*/, prefix);
      item.querySelector(":scope > .sig > a:not(.badge)")?.setAttribute("href", "#" + item.id);
    }
  }

  /**
   * Makes rows expandable, and their links to types keep the reader's release and API version.
   * @param {ParentNode} parent
   * @param {Place} place
   * @param {string[]} above the named types that are open around the rows
   */
  function prepare(parent, place, above) {
    for (const link of parent.querySelectorAll(".type > a")) {
      const url = /** @type {HTMLAnchorElement} */ (link);
      const query = new URLSearchParams(view.dataset.release ? { release: view.dataset.release } : {});
      const api = link.getAttribute("data-api") ?? place.api;
      if (api || state().has("api")) query.set("api", apiLabel(api));
      if (query.size) url.setAttribute("href", url.getAttribute("href")?.split("?")[0] + "?" + query);
    }
    for (const item of parent.querySelectorAll(".fields > li")) {
      for (const branch of branches({ item, place })) {
        if (branch.type) addNamedType(item, branch, above);
        else if (branch.source.hasAttribute("data-piece")) defer(/** @type {HTMLDetailsElement} */ (branch.source), item.id, place, above);
      }
    }
  }

  /**
   * @param {HTMLDetailsElement} details one whose content is a piece
   * @param {string} prefix
   * @param {Place} place
   * @param {string[]} above
   */
  function defer(details, prefix, place, above) {
    onDemand(details, async () => {
      const piece = inside(details, place);
      rebase(piece, prefix);
      prepare(piece, place, above);
      details.append(piece);
    });
  }

  /**
   * @param {Element} item
   * @param {Branch} branch
   * @param {string[]} above
   */
  function addNamedType(item, branch, above) {
    const recursive = above.includes(branch.type);
    const label = branch.source.textContent + (recursive ? " (recursive)" : "");
    const details = element("details", { class: recursive ? "named-type recursive" : "named-type" }, element("summary", {}, label));
    details.open = item.classList.contains("envelope") && !branch.key && !recursive && above.length < maxEnvelopes;
    const prefix = item.id + (branch.key && ":" + branch.key.replace(/[^\w-]/g, "_"));
    item.append(details);
    onDemand(details, async () => {
      const { content, place } = await branch.load();
      const fragment = document.createDocumentFragment();
      const said = item.querySelector(":scope > .doc:not(.notice)")?.textContent;
      for (const child of [...content.children].filter((child) => child.textContent !== said)) {
        const parts = child.matches("section") ? child.querySelectorAll(":scope > :is(.fields, .gone)") : child.matches(".about, .notice, p") ? [child] : [];
        for (const part of parts) fragment.append(part.cloneNode(true));
      }
      rebase(fragment, prefix);
      prepare(fragment, place, [...above, branch.type]);
      details.append(fragment);
    });
  }

  /**
   * @param {Element} item
   * @returns {HTMLDetailsElement[]}
   */
  const detailsOf = (item) => [...item.children].filter((child) => child instanceof HTMLDetailsElement);

  /** Opens the tree level by level, each named type once. */
  async function expandAll() {
    const opened = new Set();
    for (let level = items(view); level.length; ) {
      const next = level.flatMap(detailsOf).filter((details) => {
        if (!details.matches(".named-type")) return true;
        const type = details.firstElementChild?.textContent;
        return details.open || (!details.matches(".recursive") && !opened.has(type) && opened.add(type).size <= maxExpanded);
      });
      await Promise.all(next.map(open));
      level = next.flatMap(items);
    }
  }

  function collapseAll() {
    for (const details of view.querySelectorAll(".fields details")) details.removeAttribute("open");
  }

  /**
   * Finds a row by its anchor, loading the branches on the way.
   * @param {string} id
   * @param {ParentNode} parent
   * @returns {Promise<Element | undefined>}
   */
  async function byAnchor(id, parent = view) {
    for (const item of items(parent)) {
      if (item.id === id) return item;
      if (!id.startsWith(item.id + ".") && !id.startsWith(item.id + ":")) continue;
      for (const details of detailsOf(item)) {
        await fillers.get(details)?.();
        const found = await byAnchor(id, details);
        if (found) return found;
      }
    }
    return undefined;
  }

  /**
   * Finds a row by its dotted wire name. A name may itself hold dots.
   * @param {string} path
   * @param {Element[]} candidates
   * @returns {Promise<Element | undefined>}
   */
  async function byName(path, candidates) {
    const exact = candidates.find((item) => name(item) === path);
    if (exact) return exact;
    for (const item of candidates) {
      const own = name(item);
      if (own && !path.startsWith(own + ".")) continue;
      for (const details of detailsOf(item).filter((d) => own || !d.matches(".recursive"))) {
        await fillers.get(details)?.();
        const found = await byName(own ? path.slice(own.length + 1) : path, items(details));
        if (found) return found;
      }
    }
    return undefined;
  }

  /**
   * Finds the row or the removed field that a link from another page names.
   * @param {string} path
   * @param {string} place "input", "output", or a place in an operation, such as "response 200"
   */
  async function byField(path, place) {
    const words = place.replaceAll(" ", "-");
    /** @param {Element} item */
    const preferred = (item) => item.classList.contains(place) || words.startsWith(item.id.split(/[.:]/)[0]);
    const rows = items(view).sort((a, b) => Number(preferred(b)) - Number(preferred(a)));
    const gone = [...view.querySelectorAll("#removed li")].find((item) => item.firstElementChild?.textContent === path);
    return (await byName(path, place ? rows.filter(preferred) : rows)) ?? gone ?? byName(path, rows);
  }

  /** Goes to what the page's address names, if anything. */
  async function reveal() {
    const id = location.hash.slice(1);
    const field = state().get("field") ?? "";
    const place = state().get("in") ?? "";
    let target;
    if (id) target = document.getElementById(id) ?? (await byAnchor(id));
    else if (field || place) target = await byField(field, place);
    view.querySelector(".target")?.classList.remove("target");
    if (!target) return;
    for (let around = target.closest("details"); around; around = around.parentElement?.closest("details") ?? null) around.open = true;
    if (target.matches("li")) target.classList.add("target");
    // What still loads above the target would push it off the screen.
    while (loading.size) await Promise.all(loading);
    target.scrollIntoView();
  }

  return { prepare, defer, expandAll, collapseAll, reveal };
})();
