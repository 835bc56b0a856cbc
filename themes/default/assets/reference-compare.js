// Lists the fields that differ between any two API versions or releases of a family, nested types included.
"use strict";

/* exported referenceCompare */
var referenceCompare = (() => {
  const { branches, membersAt } = referenceData;
  const { top, below, only } = referenceRows;
  const { element, picker, table, failure, apiLabel, state, address } = referenceUI;

  /**
   * Walks two views side by side, breadth first and each pair of named types once, so that cycles end
   * and a type's differences are listed under the shortest path to it.
   * @param {Place[]} places
   * @returns {Promise<Line[]>} every field of either
   */
  async function walk(places) {
    const seen = new Set();
    /** @param {Line} line */
    function unseen(line) {
      const [before, after] = line.rows;
      if (!before || !after) return false;
      const types = [...branches(before), ...branches(after)].map((branch) => branch.type);
      const key = [line.way, ...types].join("\n");
      return types.includes("") || (types.length > 0 && !seen.has(key) && Boolean(seen.add(key)));
    }
    /** @type {Line[][]} */
    const levels = [];
    for (let level = top(places); level.length; level = (await Promise.all(level.filter(unseen).map(below))).flat()) levels.push(level);
    return levels.flat().sort((a, b) => a.section.localeCompare(b.section, "en") || a.path.localeCompare(b.path, "en"));
  }

  /**
   * @param {Line} line
   * @returns {HTMLElement[]} a row if the field differs
   */
  function difference({ section, path, rows: [before, after] }) {
    const sides = [only(before, after), only(after, before)];
    if (before && after && !sides.flat().length) return [];
    const [tone, word] = !before ? ["compatible", "added"] : !after ? ["breaking", "removed"] : ["docs", "changed"];
    const field = element("th", { scope: "row" }, element("code", {}, path), " ", element("small", {}, section));
    const cells = sides.map((facts) => element("td", {}, ...facts.map((fact) => element("div", {}, fact))));
    return [element("tr", {}, field, element("td", {}, element("span", { class: "badge " + tone }, word)), ...cells)];
  }

  /** @param {Line} line */
  function reworded({ rows }) {
    const [before, after] = rows.map((row) => row && (row.item.querySelector(":scope > .doc:not(.notice)")?.textContent ?? ""));
    return before !== undefined && after !== undefined && before !== after;
  }

  /**
   * @param {Place[]} places
   * @param {string[]} labels
   */
  async function results(places, labels) {
    const lines = await walk(places);
    const rows = lines.flatMap(difference);
    const wording = lines.filter(reworded).length;
    const verdict = rows.length === 1 ? "1 field differs" : `${rows.length || "No"} fields differ`;
    const summary = element("p", { role: "status" }, verdict, wording ? `; ${wording} described in other words.` : ".");
    if (!rows.length) return [summary];
    return [summary, table("Fields that differ", "differences", ["Field", "Change", ...labels], element("tbody", {}, ...rows))];
  }

  /**
   * @param {Place} shown
   * @param {number[]} releases those that have the family
   * @returns {Place} the API version before the one shown, else the release before, else any other view
   */
  function previous(shown, releases) {
    const apis = membersAt(shown.entry, shown.release).map((member) => member.api);
    if (apis.length > 1) return { ...shown, api: apis[apis.indexOf(shown.api) - 1] || apis.filter((api) => api !== shown.api).slice(shown.api ? 0 : -1)[0] };
    return { ...shown, release: releases[releases.indexOf(shown.release) - 1] ?? releases[1] ?? shown.release };
  }

  /**
   * Makes the pickers and the results. Their state is in the address, as old, oldRelease, new and newRelease.
   * @param {Place} shown
   * @param {Catalog} catalog
   * @param {number[]} releases those that have the family, oldest first
   */
  function compare(shown, catalog, releases) {
    const { entry } = shown;
    const output = element("div", {});
    const names = ["old", "new"];
    const places = [previous(shown, releases), { ...shown }];
    const toolbar = element("div", { class: "toolbar" });
    /** @type {(() => void)[]} */
    const refreshers = [];
    let turn = 0;

    async function run() {
      const mine = ++turn;
      refreshers.forEach((refresh) => refresh());
      const versions = places.map((place) => catalog.releases[place.release]);
      const apis = places.map((place) => apiLabel(place.api));
      history.replaceState(null, "", address({ old: apis[0], oldRelease: versions[0], new: apis[1], newRelease: versions[1] }));
      const labels = places.map((_, i) => (versions[0] === versions[1] && entry.members.length > 1 ? apis[i] : versions[i] + (entry.members.length > 1 ? " " + apis[i] : "")));
      output.replaceChildren(element("p", { class: "muted" }, "Comparing…"));
      const nodes = await results(places.map((place) => ({ ...place })), labels).catch((error) => [failure(error)]);
      if (mine === turn) output.replaceChildren(...nodes);
    }

    places.forEach((place, i) => {
      const wanted = catalog.releases.indexOf(state().get(names[i] + "Release") ?? "");
      if (releases.includes(wanted)) place.release = wanted;
      place.api = entry.members.find((member) => apiLabel(member.api) === state().get(names[i]))?.api ?? place.api;
      const side = i ? "To" : "From";
      const release = picker(side + " release", names[i] + "Release", (value) => ((place.release = catalog.releases.indexOf(value)), run()));
      const api = picker(releases.length > 1 ? "API version" : side, names[i], (value) => ((place.api = value), run()));
      const refresh = () => {
        const apis = membersAt(entry, place.release).map((member) => member.api).reverse();
        if (!apis.includes(place.api)) place.api = apis[0];
        release.offer(releases.map((r) => [catalog.releases[r], catalog.releases[r]]).reverse(), catalog.releases[place.release]);
        api.offer(apis.map((a) => [a, apiLabel(a)]), place.api);
      };
      refresh();
      refreshers.push(refresh);
      if (releases.length > 1) toolbar.append(release.node);
      if (entry.members.length > 1) toolbar.append(api.node);
    });
    const button = element("button", { type: "button" }, "Compare");
    button.addEventListener("click", run);
    toolbar.append(button);
    if ([...state().keys()].some((key) => /^(old|new)(Release)?$/.test(key))) run();
    return [toolbar, output];
  }

  return compare;
})();
