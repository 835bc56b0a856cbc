// Narrows the changelog to the releases between two, which the URL names as ?from=OLD&to=NEW.
"use strict";
(() => {
  const from = document.getElementById("from"), to = document.getElementById("to");
  if (!(from instanceof HTMLSelectElement && to instanceof HTMLSelectElement)) return;

  /** How many lists of breaking changes, or else of the worst there are, open unasked. */
  const opened = 3;

  /** @param {Element} element */
  const ends = (element) => ({ from: Number(element.getAttribute("data-from")), to: Number(element.getAttribute("data-to")) });
  /** Newest first and, of those that end at one release, longest first. */
  const steps = [...document.querySelectorAll(".step")].map(ends);

  /**
   * Chooses comparisons that lead from one release to another, so that no change is listed twice. Each is
   * as long as it can be, which leaves out what a pre-release did and undid.
   * @param {number} first
   * @param {number} last
   */
  function path(first, last) {
    return steps.filter((step) => {
      const next = step.to === last && step.from >= first;
      if (next) last = step.from;
      return next;
    });
  }

  /**
   * @param {Element} section
   * @param {boolean} open
   * @returns {number} the changes that it shows
   */
  function tally(section, open) {
    const lists = [...section.querySelectorAll("[data-count]:not([hidden])")];
    const total = lists.reduce((sum, list) => sum + Number(list.getAttribute("data-count")), 0);
    section.toggleAttribute("hidden", total === 0);
    section.querySelector(".total")?.replaceChildren(` (${total.toLocaleString("en-US")})`);
    if (open) for (const list of lists.slice(0, opened)) list.querySelector("details")?.setAttribute("open", "");
    return total;
  }

  const show = () => {
    const chosen = path(from.selectedIndex, to.selectedIndex);
    const keys = new Set(chosen.map((step) => JSON.stringify(step)));
    for (const element of document.querySelectorAll("[data-from]")) element.toggleAttribute("hidden", !keys.has(JSON.stringify(ends(element))));
    let total = 0;
    for (const section of document.querySelectorAll(".changes")) total += tally(section, total === 0);
    const range = `from ${from.value} to ${to.value}`;
    if (!chosen.length) return "Choose a later release to go to than the one to start from.";
    if (document.querySelector("[data-unread]:not([hidden])")) return `The API ${range} could not all be compared, so it may have changed in ways that are not listed.`;
    return total ? `Every API change ${range}, worst first, under the release that made it.` : `No API change was found ${range}.`;
  };

  const status = document.getElementById("range");
  const query = new URLSearchParams(location.search);
  const unknown = [];
  to.selectedIndex = to.length - 1;
  for (const select of [from, to]) {
    const version = query.get(select.id);
    if ([...select.options].some((option) => option.value === version)) select.value = String(version);
    else if (version) unknown.push(`This site has no release ${version}. `);
    select.addEventListener("change", () => {
      history.replaceState(null, "", "?" + new URLSearchParams({ from: from.value, to: to.value }));
      status?.replaceChildren(show());
    });
  }
  status?.replaceChildren(...unknown, show());
})();
