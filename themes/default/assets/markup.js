// Makes descriptions follow the reader's language: code choosers, and names that each language spells its own way.
"use strict";
(() => {
  const html = document.documentElement;

  /**
   * Shows a chooser's example in the reader's language, if it has one.
   * @param {Element} chooser
   * @param {string} language
   */
  function choose(chooser, language) {
    const buttons = [...chooser.querySelectorAll("button")];
    const chosen = buttons.findIndex((button) => button.value === language);
    if (chosen < 0) return;
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", String(i === chosen)));
    chooser.querySelectorAll(".choice").forEach((panel, i) => panel.classList.toggle("chosen", i === chosen));
  }

  /**
   * @param {HTMLElement} name
   * @param {string} language
   */
  function spell(name, language) {
    name.dataset.written ??= name.textContent;
    name.textContent = name.dataset[language] ?? name.dataset.written;
  }

  /** @param {Element} scope */
  function apply(scope) {
    const language = html.dataset.language;
    if (!language) return;
    for (const chooser of scope.querySelectorAll(".chooser")) choose(chooser, language);
    for (const name of scope.querySelectorAll(".spelled")) if (name instanceof HTMLElement) spell(name, language);
  }

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || !target.closest(".choices")) return;
    // Choosers further up change height too, which must not move this one from under the pointer.
    const top = target.getBoundingClientRect().top;
    document.dispatchEvent(new CustomEvent("deltadoc:language", { detail: target.value }));
    scrollBy(0, target.getBoundingClientRect().top - top);
  });
  document.addEventListener("deltadoc:language", () => apply(html));

  // Other scripts insert descriptions from packs.
  new MutationObserver((records) => {
    const grown = records.filter((record) => [...record.addedNodes].some((node) => node instanceof Element));
    for (const scope of new Set(grown.map((record) => record.target))) if (scope instanceof Element) apply(scope);
  }).observe(document.body, { childList: true, subtree: true });
  apply(html);
})();
