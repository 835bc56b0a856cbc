// Builds the elements that the scripts of a reference page share.
"use strict";

/* exported referenceUI */
var referenceUI = (() => {
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} attributes
   * @param {...(Node | string)} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  /**
   * A labelled list to choose from.
   * @param {string} label
   * @param {string} name
   * @param {(value: string) => void} choose
   */
  function picker(label, name, choose) {
    const select = element("select", { name });
    select.addEventListener("change", () => choose(select.value));
    const node = element("label", {}, label, select);
    /**
     * @param {string[]} values
     * @param {string} chosen
     * @param {string[]} texts
     */
    function offer(values, chosen, texts = values) {
      select.replaceChildren(...values.map((value, i) => new Option(texts[i], value, false, value === chosen)));
    }
    return { node, offer };
  }

  /**
   * A table that scrolls sideways on a narrow screen, by keyboard too.
   * @param {string} label
   * @param {string} kind its class
   * @param {(Node | string)[]} headings
   * @param {HTMLElement} body
   */
  function table(label, kind, headings, body) {
    const head = element("thead", {}, element("tr", {}, ...headings.map((h) => element("th", { scope: "col" }, h))));
    return element("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": label }, element("table", { class: kind }, head, body));
  }

  /** @param {unknown} error */
  const failure = (error) =>
    element("p", { class: "notice caution failure", role: "alert" }, error instanceof Error ? error.message : String(error));

  /** @param {string} api */
  const apiLabel = (api) => api || "default";

  /** @returns {URLSearchParams} the page's state */
  const state = () => new URLSearchParams(location.search);

  /**
   * Returns the page's address with some of its state changed.
   * @param {Record<string, string | null>} changes null removes a parameter
   */
  function address(changes) {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    return url;
  }

  return { element, picker, table, failure, apiLabel, state, address };
})();
