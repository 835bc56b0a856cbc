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
    const summary = element("p", { role: "status" }, `${verdict} from ${labels[0]} to ${labels[1]}`, wording ? `; ${wording} described in other words.` : ".");
    if (!rows.length) return [summary];
    const limit = element("p", { class: "muted" }, "These are differences, not verdicts: even an added field can break a program.");
    return [summary, limit, table("Fields that differ", "differences", ["Field", "Change", ...labels], element("tbody", {}, ...rows))];
  }

  /**
   * @param {Place} shown
   * @param {number[]} releases those that have the family
   * @returns {Place} the API version before the one shown, else another, else the release before, else the one after
   */
  function previous(shown, releases) {
    const apis = membersAt(shown.entry, shown.release).map((member) => member.api);
    const others = apis.filter((api) => api !== shown.api);
    if (others.length) return { ...shown, api: apis[apis.indexOf(shown.api) - 1] || others[others.length - 1] };
    return { ...shown, release: releases[releases.indexOf(shown.release) - 1] ?? releases[1] ?? shown.release };
  }

  /**
   * Makes the pickers of one side. They start from the address, else from a given place.
   * @param {"old" | "new"} name
   * @param {Place} fallback
   * @param {{catalog: Catalog, releases: number[], changed: () => void}} context
   */
  function side(name, fallback, { catalog, releases, changed }) {
    const { entry } = fallback;
    const title = name === "old" ? "From" : "To";
    const place = { ...fallback };
    const releasePicker = picker(title + " release", name + "Release", (version) => (move(version, apiLabel(place.api)), changed()));
    const apiPicker = picker(releases.length > 1 ? "API version" : title, name, (api) => (move(catalog.releases[place.release], api), changed()));
    releasePicker.node.hidden = releases.length < 2;
    apiPicker.node.hidden = entry.members.length < 2;

    /**
     * @param {string | null} version
     * @param {string} api
     */
    function move(version, api) {
      const apisAt = (/** @type {number} */ release) => membersAt(entry, release).map((member) => member.api).reverse();
      const has = (/** @type {number} */ release) => apisAt(release).map(apiLabel).includes(api);
      const asked = releases.find((release) => catalog.releases[release] === version);
      place.release = asked ?? (has(place.release) ? undefined : releases.findLast(has)) ?? place.release;
      const apis = apisAt(place.release);
      place.api = apis.find((a) => apiLabel(a) === api) ?? apis[0];
      releasePicker.offer(releases.map((r) => catalog.releases[r]).reverse(), catalog.releases[place.release]);
      apiPicker.offer(apis.map(apiLabel), apiLabel(place.api));
    }

    move(state().get(name + "Release"), state().get(name) ?? apiLabel(place.api));
    return { place, nodes: [releasePicker.node, apiPicker.node] };
  }

  /**
   * Makes the pickers and the results. Their state is in the address, as old, oldRelease, new and newRelease.
   * @param {Place} shown
   * @param {Catalog} catalog
   * @param {number[]} releases those that have the family, oldest first
   */
  function compare(shown, catalog, releases) {
    const context = { catalog, releases, changed: run };
    const sides = [side("old", previous(shown, releases), context), side("new", shown, context)];
    const output = element("div", {});
    let turn = 0;

    async function run() {
      const mine = ++turn;
      const places = sides.map(({ place }) => ({ ...place }));
      const versions = places.map((place) => catalog.releases[place.release]);
      const apis = places.map((place) => apiLabel(place.api));
      history.replaceState(null, "", address({ old: apis[0], oldRelease: versions[0], new: apis[1], newRelease: versions[1] }));
      let labels = apis.map((api, i) => `${api} in ${versions[i]}`);
      if (shown.entry.members.length < 2) labels = versions;
      else if (versions[0] === versions[1]) labels = apis;
      output.replaceChildren(element("p", { class: "muted" }, "Comparing…"));
      const nodes = await results(places, labels).catch((error) => [failure(error)]);
      if (mine === turn) output.replaceChildren(...nodes);
    }

    const button = element("button", { type: "button" }, "Compare");
    button.addEventListener("click", run);
    if ([...state().keys()].some((key) => /^(old|new)(Release)?$/.test(key))) run();
    return [element("div", { class: "toolbar" }, ...sides.flatMap(({ nodes }) => nodes), button), output];
  }

  return compare;
})();
