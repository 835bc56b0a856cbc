// Starts the release page, and moves about it: by links to files, lines and changes, and by keys.
"use strict";
(() => {
  const section = document.getElementById("files");
  const status = document.getElementById("file-matches");
  const loading = loadFiles();

  async function loadFiles() {
    if (!section?.dataset.index) return undefined;
    try {
      return new ChangedFiles(section, JSON.parse(await deltadoc.load(section.dataset.index)));
    } catch (error) {
      status?.replaceChildren(String(error));
      return undefined;
    }
  }

  /**
   * Marks an element as the one that was asked for, and scrolls to it.
   * @param {Element} element
   * @param {ScrollLogicalPosition} block
   */
  function point(element, block) {
    document.querySelector(".pointed")?.classList.remove("pointed");
    element.classList.add("pointed");
    element.scrollIntoView({ block });
  }

  /**
   * @param {string} path
   * @param {number} [line]
   * @param {"old" | "new"} [side]
   * @param {ScrollLogicalPosition} [block]
   */
  async function goToFile(path, line, side = "new", block = "center") {
    const card = (await loading)?.bring(path);
    if (!card) {
      status?.replaceChildren(`No file named ${path} differs between these releases.`);
      section?.scrollIntoView();
      return;
    }
    card.toggle.focus({ preventScroll: true });
    await card.setOpen(true);
    const row = line ? (await card.view?.reveal(line, side))?.parentElement : undefined;
    // The reader may have moved on while the diff loaded.
    if (document.activeElement === card.toggle) point(row ?? card.element, row ? block : "start");
  }

  /**
   * Goes to an entry of the summary, loading the part that holds it if need be.
   * @param {number} number
   */
  async function goToEntry(number) {
    const holds = (/** @type {Element} */ e) => Number(e.getAttribute("data-first")) <= number && number <= Number(e.getAttribute("data-last"));
    let entry;
    while (!(entry = document.getElementById("entry-" + number))) {
      const placeholder = [...document.querySelectorAll("[data-first]")].find(holds);
      if (!(placeholder instanceof HTMLElement) || !(await lazy.expand(placeholder))) return;
    }
    for (let outer = entry.closest("details"); outer; outer = outer.parentElement?.closest("details") ?? null) outer.open = true;
    entry.tabIndex = -1;
    entry.focus({ preventScroll: true });
    point(entry, "center");
  }

  /** @param {ScrollLogicalPosition} [block] */
  function follow(block) {
    const query = new URLSearchParams(location.search);
    const file = query.get("file"), entry = query.get("entry");
    if (location.hash) return;
    if (file) goToFile(file, Number(query.get("old") ?? query.get("line")), query.has("old") ? "old" : "new", block);
    else if (entry) goToEntry(Number(entry));
  }

  /** The card that has the focus, if it is in the window, and else the first that is. */
  function currentCard() {
    const inWindow = (/** @type {Element} */ element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return element.checkVisibility() && bottom > 16 && top < innerHeight;
    };
    const focused = document.activeElement?.closest(".file");
    const element = [...(focused ? [focused] : []), ...document.querySelectorAll(".file")].find(inWindow);
    return element && FileCard.byElement.get(element);
  }

  /** @type {FileCard | undefined} The card that a key last led to, until the page has scrolled to it. */
  let heading;

  /**
   * @param {ChangedFiles} files
   * @param {number} by
   */
  async function step(files, by) {
    const { matching } = files, current = heading ?? currentCard();
    // A card that is in the window but was never gone to is itself the next.
    const reached = current && (current.element.contains(document.activeElement) || current.element.getBoundingClientRect().top < 80);
    const next = current ? matching[matching.indexOf(current.file) + (reached || by < 0 ? by : 0)] : matching[0];
    if (!next) return;
    const card = (heading = files.bring(next.path));
    await goToFile(next.path);
    if (heading === card) heading = undefined;
  }

  /** @type {Record<string, (files: ChangedFiles) => unknown>} */
  const keys = {
    j: (files) => step(files, 1),
    k: (files) => step(files, -1),
    n: (files) => step(files, 1),
    p: (files) => step(files, -1),
    v: () => currentCard()?.toggleViewed(),
    x: () => currentCard()?.toggle.click(),
    s: (files) => files.setSplit(!files.split()),
    f: (files) => files.filter.focus(),
  };

  document.addEventListener("keydown", async (event) => {
    const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    const files = await loading;
    if (files) keys[event.key](files);
  });

  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="?"]');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.href !== location.href) history.pushState(null, "", link.href);
    follow(link.classList.contains("ln") ? "nearest" : "center");
  });
  addEventListener("popstate", () => follow());
  follow();
  // The browser looks for a fragment's place before the files are there to make room for it.
  loading.then(() => document.querySelector(":target")?.scrollIntoView());
})();
