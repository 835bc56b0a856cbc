// Runs a family's page: shows the release and API version that its address names, and offers the others.
"use strict";

(() => {
  const { view, membersAt } = referenceData;
  const { element, picker, failure, apiLabel, state, address } = referenceUI;
  const pickers = /** @type {HTMLElement} */ (document.getElementById("pickers"));
  const languages = { wire: "as sent", nodejs: "TypeScript", python: "Python", go: "Go", dotnet: "C#", java: "Java", yaml: "YAML", hcl: "HCL" };

  /** @param {Record<string, string>} changes */
  function go(changes) {
    const url = address({ ...changes, field: null, in: null });
    url.hash = "";
    history.pushState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /**
   * Picks the view that the address names or, with a remark, the nearest that there is.
   * @param {Entry} entry
   * @param {Catalog} catalog
   * @param {number[]} releases those that have the family
   * @returns {{place: Place, remark: string}}
   */
  function choose(entry, catalog, releases) {
    const version = state().get("release");
    const api = state().get("api");
    const wanted = entry.members.find((member) => apiLabel(member.api) === api);
    const asked = catalog.releases.indexOf(version ?? "");
    const pool = wanted && version === null ? releases.filter((r) => membersAt(entry, r).includes(wanted)) : releases;
    const release = (asked < 0 ? pool : pool.filter((r) => r <= asked)).at(-1) ?? pool[0];
    const members = membersAt(entry, release);
    const member = wanted && members.includes(wanted) ? wanted : members.reduce((best, m) => (m.rank >= best.rank ? m : best));
    const shown = catalog.releases[release];
    let remark = "";
    if (version !== null && asked < 0) remark = `This site has no release ${version}. This is ${shown}.`;
    else if (catalog.unread.includes(asked)) remark = `No API could be read in ${version}. This is ${shown}.`;
    else if (version !== null && asked !== release) remark = `Release ${version} does not have this. This is ${shown}.`;
    else if (api !== null && member !== wanted) remark = `Release ${shown} does not have API version ${api}. This is ${apiLabel(member.api)}.`;
    else if (release !== releases.at(-1)) remark = `This is release ${shown}. The newest to have this is ${catalog.releases[releases[releases.length - 1]]}.`;
    return { place: { entry, api: member.api, release }, remark };
  }

  /** Offers the languages in which the view has names. More may turn up as types open. */
  function languagePicker() {
    const { node, offer } = picker("Names", "language", (detail) => document.dispatchEvent(new CustomEvent("deltadoc:language", { detail })));
    const refresh = () => {
      const spoken = Object.entries(languages).filter(([id]) => id === "wire" || view.querySelector(`.spelled[data-${id}]`));
      node.hidden = spoken.length < 2;
      offer(spoken.map(([id]) => id), document.documentElement.dataset.language ?? "wire", spoken.map(([, label]) => label));
    };
    document.addEventListener("deltadoc:language", refresh);
    new MutationObserver(refresh).observe(view, { childList: true, subtree: true });
    refresh();
    return node;
  }

  function expandButton() {
    const button = element("button", { type: "button", class: "expand" }, "Expand all");
    button.addEventListener("click", () => {
      const expanding = button.textContent === "Expand all";
      button.textContent = expanding ? "Collapse all" : "Expand all";
      (expanding ? referenceTree.expandAll : referenceTree.collapseAll)();
    });
    return button;
  }

  /**
   * Replaces a section that depends on the view. With no content it is left out.
   * @param {string} id
   * @param {string} heading
   * @param {Node[]} content
   */
  function fillSection(id, heading, content) {
    document.getElementById(id)?.remove();
    if (content.length) view.after(element("section", { id }, element("h2", {}, heading), ...content));
  }

  function outline() {
    view.querySelectorAll(":scope > .notes > h2").forEach((heading, i) => (heading.id ||= "note-" + (i + 1)));
    const links = [...document.querySelectorAll(".reference section[id] > h2, #view > .notes > h2")].map((heading) =>
      element("li", {}, element("a", { href: "#" + (heading.id || heading.parentElement?.id) }, heading.textContent ?? "")),
    );
    document.getElementById("outline")?.remove();
    const aside = element("aside", { id: "outline", "aria-label": "On this page" }, element("h2", {}, "On this page"), element("ul", {}, ...links));
    if (links.length > 1) document.querySelector(".reference")?.after(aside);
  }

  async function start() {
    const [catalog, entry] = await Promise.all([referenceData.catalog(), referenceData.ownEntry()]);
    const releases = [...catalog.releases.keys()].filter((release) => membersAt(entry, release).length);
    const note = element("p", { class: "notice", role: "status" });
    const release = picker("Release", "release", (value) => go({ release: value }));
    const api = picker("API version", "api", (value) => go({ api: value }));
    const expand = expandButton();
    pickers.append(release.node, api.node, languagePicker(), expand);
    pickers.after(note);
    /** @type {Place | undefined} */
    let shown;

    /** @param {Place} place */
    function show(place) {
      if (shown || state().has("release") || state().has("api")) view.replaceChildren(referenceData.content(place).cloneNode(true));
      shown = place;
      // Links follow the newest release unless the reader is in another.
      view.dataset.release = place.release < catalog.releases.length - 1 ? catalog.releases[place.release] : "";
      referenceTree.prepare(view, place, [[entry.path, place.api, place.release].join(" ")]);
      release.offer(releases.map((r) => catalog.releases[r]).reverse(), catalog.releases[place.release]);
      api.offer(membersAt(entry, place.release).map((m) => apiLabel(m.api)).reverse(), apiLabel(place.api));
      api.node.hidden = entry.members.every((member) => !member.api);
      expand.hidden = !view.querySelector(".fields details");
      expand.textContent = "Expand all";
      fillSection("compare", "Compare", releases.length > 1 || entry.members.length > 1 ? referenceCompare(place, catalog, releases) : []);
      fillSection("matrix", "Fields by API version", referenceMatrix(entry, place.release));
      outline();
    }

    function update() {
      const { place, remark } = choose(entry, catalog, releases);
      note.textContent = remark;
      note.hidden = !remark;
      if (place.api !== shown?.api || place.release !== shown.release) show(place);
      return referenceTree.reveal();
    }

    for (const details of document.querySelectorAll("#api-versions details[data-piece]")) {
      referenceTree.defer(/** @type {HTMLDetailsElement} */ (details), "", { entry, api: "", release: 0 }, []);
    }
    addEventListener("popstate", update);
    await update();
    view.dataset.ready = "";
  }

  start().catch((error) => pickers.after(failure(error)));
})();
