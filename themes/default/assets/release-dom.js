// Small helpers that the scripts of the release page share.
"use strict";

/* exported releaseDom */
var releaseDom = {
  /**
   * Makes an element. Strings among its children become text, never markup.
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} className
   * @param {...(Node | string | false | undefined)} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  el(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    for (const child of children) if (child) element.append(child);
    return element;
  },

  /**
   * @param {string} className
   * @param {string} label
   * @param {() => void} onClick
   */
  button(className, label, onClick) {
    const button = releaseDom.el("button", className, label);
    button.type = "button";
    button.addEventListener("click", onClick);
    return button;
  },

  /**
   * @param {string} className
   * @param {string} label
   * @param {string} href
   */
  link(className, label, href) {
    const link = releaseDom.el("a", className, label);
    link.setAttribute("href", href);
    return link;
  },

  /**
   * The link to a file of this page, or to one of its lines, as route.Line writes it.
   * @param {string} path
   * @param {number} [line]
   * @param {boolean} [old]
   */
  lineHref(path, line, old) {
    const file = "?file=" + encodeURIComponent(path).replaceAll("%2F", "/");
    return line ? `${file}&${old ? "old" : "line"}=${line}` : file;
  },

  /** @param {number} n */
  number: (n) => n.toLocaleString("en-US"),

  /**
   * @param {number} n
   * @param {string} noun
   */
  count: (n, noun) => `${releaseDom.number(n)} ${noun}${n === 1 ? "" : "s"}`,

  /**
   * A file's added and removed lines.
   * @param {{added: number, removed: number}} file
   */
  lineCounts({ added, removed }) {
    const { el, number } = releaseDom;
    return el("span", "counts", el("span", "plus", "+" + number(added)), el("span", "minus", " −" + number(removed)));
  },

  /**
   * Draws the first items of a list, and a button that draws the next.
   * @template T
   * @param {"ul" | "div"} tag
   * @param {T[]} items
   * @param {(item: T) => Node} draw
   * @param {number} [first] how many to draw at first
   */
  paged(tag, items, draw, first = 200) {
    const { el, button, number } = releaseDom;
    const list = el(tag, "");
    const add = (/** @type {number} */ from, /** @type {number} */ to) => {
      list.append(...items.slice(from, to).map((item) => draw(item)));
      if (to >= items.length) return;
      const more = el(tag === "ul" ? "li" : "p", "more", button("", `${number(items.length - to)} more…`, () => {
        add(to, to + 500);
        const next = more.nextElementSibling?.querySelector("a, summary");
        if (next instanceof HTMLElement) next.focus({ preventScroll: true });
        more.remove();
      }));
      list.append(more);
    };
    add(0, first);
    return list;
  },

  /**
   * Reads what the browser keeps under a key, after storing value if there is one. Storage may be off or full.
   * @param {string} key
   * @param {string} [value]
   */
  kept(key, value) {
    try {
      if (value !== undefined) localStorage.setItem("deltadoc-" + key, value);
      return localStorage.getItem("deltadoc-" + key);
    } catch {
      return null;
    }
  },
};
