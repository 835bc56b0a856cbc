// Applies the reader's colour scheme and language before the page is painted, and keeps the choice.
"use strict";
(() => {
  const html = document.documentElement;
  html.classList.add("js");

  /**
   * Sets a data attribute of the page and remembers it. Storage may be switched off.
   * @param {string} name
   * @param {string} [value] Without it, the remembered value applies.
   */
  function prefer(name, value) {
    try {
      if (value) localStorage.setItem("deltadoc-" + name, value);
      else value = localStorage.getItem("deltadoc-" + name) ?? undefined;
    } catch {
      // The choice then lasts for this page only.
    }
    if (value) html.dataset[name] = value;
  }

  prefer("scheme");
  prefer("language");

  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || !event.target.closest("#scheme")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    prefer("scheme", (html.dataset.scheme ?? system) === "dark" ? "light" : "dark");
  });

  // Any script asks for a language by dispatching this event; later listeners see it applied.
  document.addEventListener("deltadoc:language", (event) => {
    if (event instanceof CustomEvent) prefer("language", event.detail);
  });
})();
