// The tree of changed files. A folder's entries are drawn when it opens.
"use strict";

/* exported releaseTree */
var releaseTree = (() => {
  const { el, link, lineHref, lineCounts, number, paged } = releaseDom;

  /** About how many entries are drawn before the reader opens anything. */
  const unasked = 120;

  /** @typedef {{name: string, size: number, folders: Map<string, Folder>, files: ReleaseFile[]}} Folder */

  /**
   * @param {string} name
   * @returns {Folder}
   */
  const newFolder = (name) => ({ name, size: 0, folders: new Map(), files: [] });

  /** @param {ReleaseFile[]} files */
  function grow(files) {
    const root = newFolder("");
    for (const file of [...files].sort((a, b) => (a.path < b.path ? -1 : 1))) {
      let folder = root;
      for (const name of file.path.split("/").slice(0, -1)) {
        const inner = folder.folders.get(name) ?? newFolder(name);
        folder.folders.set(name, inner);
        folder = inner;
        folder.size++;
      }
      folder.files.push(file);
    }
    return root;
  }

  /**
   * Joins a folder with the single folder in it, as often as it can.
   * @param {Folder} folder
   */
  function joined(folder) {
    while (folder.folders.size === 1 && !folder.files.length) {
      const [only] = folder.folders.values();
      folder = { ...only, name: `${folder.name}/${only.name}` };
    }
    return folder;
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
      const all = [...[...folder.folders.values()].map(joined), ...folder.files];
      left -= Math.min(all.length, unasked);
      return paged("ul", all, (entry) => ("folders" in entry ? folderEntry(entry) : fileEntry(entry)), unasked);
    }

    return entries(grow(files));
  }

  return { draw };
})();
