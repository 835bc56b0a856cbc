// The page of results. Its query and filters are in the address.
"use strict";
(() => {
  const pageSize = 12;
  const form = /** @type {HTMLFormElement} */ (document.getElementById("finder"));
  const field = /** @type {HTMLInputElement} */ (document.getElementById("query"));
  const list = /** @type {HTMLElement} */ (document.getElementById("results"));
  const status = /** @type {HTMLElement} */ (document.getElementById("status"));
  const more = /** @type {HTMLElement} */ (document.getElementById("more"));
  const filters = [...form.querySelectorAll("select")];
  const state = new URLSearchParams(location.search);
  let shown = pageSize;
  let thorough = false;
  /** Counts the searches, so that a slow answer cannot replace a later one. */
  let latest = 0;

  /**
   * @param {SearchGroup} group
   * @param {HTMLSelectElement} filter
   */
  function facet(group, filter) {
    return filter.name === "kind" ? group.kind : group.package;
  }

  /**
   * @param {SearchResult[]} results
   * @param {HTMLSelectElement[]} applied
   */
  function passing(results, applied) {
    return results.filter(({ group }) => applied.every((filter) => ["", null, facet(group, filter)].includes(state.get(filter.name))));
  }

  /**
   * Lists each choice of a filter with the number of results that it would leave.
   * @param {HTMLSelectElement} filter
   * @param {SearchGroup[]} groups
   * @param {SearchResult[]} results
   */
  function fillFilter(filter, groups, results) {
    const chosen = state.get(filter.name) ?? "";
    const candidates = passing(results, filters.filter((other) => other !== filter));
    const values = [...new Set([...groups.map((group) => facet(group, filter)), chosen])].filter(Boolean);
    filter.replaceChildren(filter.options[0], ...values.map((value) => {
      const count = candidates.filter(({ group }) => facet(group, filter) === value).length;
      const label = filter.name === "kind" ? searchHits.kindName(value) : value;
      return new Option(results.length > 0 ? `${label} (${count.toLocaleString("en")})` : label, value);
    }));
    filter.value = chosen;
    filter.labels[0].hidden = values.length < 2;
  }

  /**
   * @param {string} query
   * @param {SearchAnswer} answer
   * @param {number} count
   */
  function describe(query, answer, count) {
    if (!query) return "Search for a name, token, field or alias, or for words of a description.";
    if (count === 0) return answer.results.length > 0 ? "No results with these filters." : `No results for “${query}”.`;
    const counted = `${count.toLocaleString("en")} ${count === 1 ? "result" : "results"}`;
    return counted + (answer.corrected ? ", allowing for a typo" : answer.partial ? " by name" : "");
  }

  async function search() {
    const run = ++latest;
    const query = field.value.trim();
    list.ariaBusy = "true";
    try {
      await searchBox.loadEngine();
      const filtered = filters.some((filter) => state.get(filter.name));
      const [{ groups }, answer] = await Promise.all([searchTable.root(), searchQuery.ask(query, thorough || filtered)]);
      const results = passing(answer.results, filters);
      const links = await searchHits.links(results, shown, query, answer.terms);
      if (run !== latest) return;
      for (const filter of filters) fillFilter(filter, groups, answer.results);
      list.replaceChildren(...links.map((link) => searchHits.element("li", "", link)));
      status.textContent = describe(query, answer, results.length);
      more.hidden = results.length <= shown && !answer.partial;
      more.textContent = results.length > shown ? "Show more" : "Search fields and descriptions too";
    } catch (error) {
      if (run !== latest) return;
      list.replaceChildren();
      status.textContent = error instanceof Error ? error.message : String(error);
    }
    list.ariaBusy = "false";
  }

  function changed() {
    for (const { name, value } of [field, ...filters]) {
      if (value) state.set(name, value);
      else state.delete(name);
    }
    history.replaceState(null, "", "?" + state);
    [shown, thorough] = [pageSize, false];
    search();
  }

  field.value = state.get("q") ?? "";
  searchBox.whenTyped(field, changed);
  for (const filter of filters) {
    filter.addEventListener("change", changed);
    const chosen = state.get(filter.name);
    if (chosen) filter.add(new Option(chosen, chosen, false, true));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    changed();
  });
  more.addEventListener("click", async () => {
    const before = list.children.length;
    [shown, thorough] = [shown + 3 * pageSize, true];
    await search();
    list.children[before]?.querySelector("a")?.focus();
  });
  document.addEventListener("keydown", (event) => {
    const stops = [field, ...list.querySelectorAll("a")];
    const at = stops.findIndex((stop) => stop === event.target);
    const next = stops[at + (event.key === "ArrowDown" ? 1 : -1)];
    if (at < 0 || !next || event.isComposing || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    next.focus();
  });
  field.focus();
  search();
})();
