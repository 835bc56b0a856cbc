// The search box of every page: "/" goes to it, and it suggests hits as the reader types.
"use strict";

/* exported searchBox */
var searchBox = (() => {
  const suggestionCount = 7;
  /** Milliseconds without a key after which a query is worth its downloads. */
  const pause = 70;
  const input = document.querySelector("input#search");
  /** @type {Promise<unknown> | undefined} */
  let engine;

  /** Loads the scripts that answer queries, which most visits never need. */
  function loadEngine() {
    engine ??= Promise.all(["words", "table", "rank", "query", "hits"].map((name) => new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.async = false;
      script.onload = resolve;
      script.onerror = () => {
        engine = undefined;
        reject(new Error("Could not load the search scripts."));
      };
      script.src = new URL(`assets/search-${name}.js`, deltadoc.root).href;
      document.head.append(script);
    })));
    return engine;
  }

  /**
   * Calls act when the reader pauses in typing.
   * @param {HTMLInputElement} field
   * @param {() => void} act
   */
  function whenTyped(field, act) {
    let timer = 0;
    field.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(act, pause);
    });
  }

  /** @param {HTMLInputElement} field */
  function suggestFor(field) {
    const list = Object.assign(document.createElement("div"), { id: "suggestions", role: "listbox", ariaLabel: "Suggestions", hidden: true });
    field.after(list);
    Object.assign(field, { role: "combobox", ariaExpanded: "false", ariaAutoComplete: "list" });
    field.setAttribute("aria-controls", list.id);
    let active = -1;
    /** Escape has closed the list, which an answer that is still on its way must not reopen. */
    let dismissed = false;

    /** @param {number} index of the option that Enter follows, or -1 for the page of all results */
    function activate(index) {
      active = index;
      [...list.children].forEach((option, i) => (option.ariaSelected = String(i === active)));
      if (active < 0) return field.removeAttribute("aria-activedescendant");
      field.setAttribute("aria-activedescendant", list.children[active].id);
      list.children[active].scrollIntoView({ block: "nearest" });
    }

    /** @param {HTMLElement[]} options */
    function show(options) {
      // An answer may arrive after the reader has picked an option, which then stays picked.
      const picked = list.children[active]?.getAttribute("href");
      options.forEach((option, i) => Object.assign(option, { id: `suggestion.${i}`, role: "option", tabIndex: -1 }));
      list.replaceChildren(...options);
      list.hidden = options.length === 0;
      field.ariaExpanded = String(!list.hidden);
      activate(options.findIndex((option) => option.getAttribute("href") === picked));
    }

    /** @param {string} query */
    async function optionsFor(query) {
      const last = Object.assign(document.createElement("a"), { className: "hit more" });
      last.href = new URL("search.html?q=" + encodeURIComponent(query), deltadoc.root).href;
      try {
        await loadEngine();
        const { results, terms } = await searchQuery.ask(query);
        last.textContent = results.length > 0 ? "See all results" : "Nothing found";
        return [...(await searchHits.links(results, suggestionCount, query, terms)), last];
      } catch (error) {
        last.textContent = error instanceof Error ? error.message : String(error);
        return [last];
      }
    }

    async function update() {
      const query = field.value.trim();
      const options = query ? await optionsFor(query) : [];
      if (query === field.value.trim() && document.activeElement === field && !dismissed) show(options);
    }

    whenTyped(field, update);
    field.addEventListener("input", () => {
      dismissed = false;
      activate(-1);
    });
    field.addEventListener("focus", () => {
      dismissed = false;
      // A failure is shown when there is a query to answer.
      loadEngine().then(() => searchTable.root()).then(update, update);
    });
    field.addEventListener("blur", () => show([]));
    // The field keeps the focus, or the list would be gone before the click.
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", () => setTimeout(() => field.blur()));
    field.addEventListener("keydown", (event) => {
      const stops = list.children.length + 1;
      if (event.isComposing) return;
      else if (event.key === "ArrowDown") activate(((active + 2) % stops) - 1);
      else if (event.key === "ArrowUp") activate(((active + stops) % stops) - 1);
      else if (event.key === "Enter" && active >= 0) /** @type {HTMLElement} */ (list.children[active]).click();
      else if (event.key === "Escape" && !list.hidden) {
        dismissed = true;
        show([]);
      } else if (event.key === "Escape") field.blur();
      else return;
      event.preventDefault();
    });
  }

  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input:read-write, textarea, [contenteditable]");
    const field = document.querySelector("input#query") ?? input;
    if (event.key !== "/" || event.ctrlKey || event.metaKey || typing || !(field instanceof HTMLInputElement)) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
  if (input instanceof HTMLInputElement) suggestFor(input);

  return { loadEngine, whenTyped };
})();
