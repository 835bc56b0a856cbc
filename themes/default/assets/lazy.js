// Puts markup from packs in the place of its placeholder: an element with a button, data-pack and data-item.
// An ancestor's data-packs lists the packs by number.
"use strict";

/* exported lazy */
var lazy = (() => {
  /** @type {Map<string, string[]>} */
  const packs = new Map();

  /**
   * Loads one item of a pack.Shelf.
   * @param {string} path
   * @param {number} index
   */
  async function item(path, index) {
    const text = await deltadoc.load(path);
    const items = packs.get(path) ?? text.split("\0");
    packs.set(path, items);
    return items[index];
  }

  /**
   * Replaces a placeholder. If that fails, its button says why and tries again.
   * @param {HTMLElement} placeholder
   * @returns {Promise<boolean>} whether it is gone
   */
  async function expand(placeholder) {
    const template = document.createElement("template");
    try {
      const paths = placeholder.closest("[data-packs]")?.getAttribute("data-packs")?.split(" ") ?? [];
      template.innerHTML = await item(paths[Number(placeholder.dataset.pack)], Number(placeholder.dataset.item));
    } catch (error) {
      placeholder.querySelector("button")?.replaceChildren(String(error));
      return false;
    }
    const first = template.content.firstElementChild;
    const focused = placeholder.contains(document.activeElement);
    placeholder.replaceWith(template.content);
    if (focused && first instanceof HTMLElement) {
      first.tabIndex = -1;
      first.focus({ preventScroll: true });
    }
    return true;
  }

  document.addEventListener("click", (event) => {
    const placeholder = event.target instanceof HTMLButtonElement && event.target.closest("[data-item]");
    if (placeholder instanceof HTMLElement) expand(placeholder);
  });

  // A list that is nothing but a placeholder loads when its details open. The event does not bubble.
  document.addEventListener("toggle", (event) => {
    if (!(event.target instanceof HTMLDetailsElement) || !event.target.open) return;
    const placeholder = event.target.querySelector(":scope > ul > [data-item]:first-child");
    if (placeholder instanceof HTMLElement) expand(placeholder);
  }, true);

  return { item, expand };
})();
