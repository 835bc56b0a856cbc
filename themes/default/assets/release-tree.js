// The tree of changed files. A folder's entries are drawn when it opens.
"use strict";

/* exported releaseTree */
var releaseTree = (() => {
  const { el, link, lineHref, lineCounts, number, paged } = releaseDom;

  /** About how many entries are drawn before the reader opens anything. */
  const unasked = 120;

  /** @typedef {{name: string, size: number, entries: (Folder | ReleaseFile)[]}} Folder */

  /** @param {ReleaseFile[]} files */
  function grow(files) {
    /** @type {Folder} */
    const root = { name: "", size: 0, entries: [] };
    for (const file of [...files].sort((a, b) => (a.path < b.path ? -1 : 1))) {
      let folder = root;
      for (const name of file.path.split("/").slice(0, -1)) {
        // In the order of paths, the files of a folder come together.
        const last = folder.entries.at(-1);
        const inner = last && "entries" in last && last.name === name ? last : { name, size: 0, entries: [] };
        if (inner !== last) folder.entries.push(inner);
        folder = inner;
        folder.size++;
      }
      folder.entries.push(file);
    }
    return root;
  }

  /**
   * Joins a folder with the single folder in it, as often as it can.
   * @param {Folder} folder
   * @returns {Folder}
   */
  function joined(folder) {
    const [first] = folder.entries;
    return folder.entries.length === 1 && "entries" in first ? joined({ ...first, name: `${folder.name}/${first.name}` }) : folder;
  }

  /**
   * @param {ReleaseFile[]} files
   * @param {Set<string>} viewed
   */
  function draw(files, viewed) {
    let left = unasked;

    /** @param {ReleaseFile} file */
    function fileEntry(file) {
      const entry = link(file.status, file.path.slice(file.path.lastIndexOf("/") + 1), lineHref(file.path));
      entry.classList.toggle("folded", file.folded);
      entry.classList.toggle("viewed", viewed.has(file.path));
      entry.title = `${file.label} (${file.status}${file.folded ? ", folded" : ""})`;
      return el("li", "", entry, lineCounts(file));
    }

    /** @param {Folder} folder */
    function folderEntry(folder) {
      const details = el("details", "", el("summary", "", folder.name, el("span", "counts", " " + number(folder.size))));
      details.open = left > 0;
      if (details.open) details.append(entries(folder));
      else details.addEventListener("toggle", () => details.append(entries(folder)), { once: true });
      return el("li", "", details);
    }

    /** @param {Folder} folder */
    function entries(folder) {
      left -= Math.min(folder.entries.length, unasked);
      return paged("ul", folder.entries, (entry) => ("entries" in entry ? folderEntry(joined(entry)) : fileEntry(entry)), unasked);
    }

    return entries(grow(files));
  }

  return { draw };
})();
