// Reads the search index: one sorted table in a tree of packs. The Go package internal/site/search describes its rows.
"use strict";

/** @typedef {[key: string, ...columns: any[]]} SearchRow */
/** @typedef {{package: string, kind: string, removed: boolean, end: number}} SearchGroup */
/** @typedef {{depth: number, rows: SearchRow[], groups: SearchGroup[], stopWords: string[]}} SearchRoot */

/* exported searchTable */
var searchTable = (() => {
  /** @type {Map<string, any>} */
  const parsed = new Map();

  /** @param {string} path */
  async function read(path) {
    const text = await deltadoc.load(path);
    if (!parsed.has(path)) parsed.set(path, JSON.parse(text));
    return parsed.get(path);
  }

  /** @returns {Promise<SearchRoot>} */
  function root() {
    return read("search-index.js");
  }

  /**
   * Returns the rows whose keys are from first to last, as far as the given number of packs holds them.
   * @param {string} first
   * @param {string} last
   * @param {number} maxPacks
   */
  async function range(first, last, maxPacks) {
    const top = await root();
    let rows = top.rows;
    for (let level = 0; level < top.depth; level++) {
      const start = Math.max(0, rows.findLastIndex(([key]) => key <= first));
      const packs = rows.slice(start, start + maxPacks).filter(([key]) => key <= last);
      rows = (await Promise.all(packs.map(([, path]) => read(path)))).flat();
    }
    return rows.filter(([key]) => first <= key && key <= last);
  }

  /**
   * @param {string} prefix
   * @param {number} maxPacks
   */
  function startingWith(prefix, maxPacks) {
    return range(prefix, prefix + "\uffff", maxPacks);
  }

  /**
   * @param {string} key
   * @returns {Promise<SearchRow[]>} its row, or none
   */
  function exactly(key) {
    return range(key, key, 1);
  }

  /** @param {number} number */
  async function hit(number) {
    const [[, name, path, id, summary]] = await exactly("#" + String(number).padStart(8, "0"));
    return /** @type {{name: string, path: string, id: string, summary: string}} */ ({ name, path, id, summary });
  }

  /**
   * Returns the words and names of the site that are one typo away from a term.
   * @param {string} term
   */
  async function corrections(term) {
    const letters = [...term];
    // A letter is left out between the halves, so that not even a swap touches both.
    const head = letters.slice(0, letters.length >> 1).join("");
    const tail = letters.slice((letters.length >> 1) + 1).reverse().join("");
    const lengths = [0, 1, -1].map((more) => String.fromCharCode(48 + letters.length + more));
    const ranges = await Promise.all(lengths.flatMap((length) => [startingWith(`>${length}${head}`, 3), startingWith(`<${length}${tail}`, 3)]));
    const candidates = ranges.flat().map(([key]) => (key[0] === "<" ? [...key.slice(2)].reverse() : [...key.slice(2)]));
    return [...new Set(candidates.filter((other) => searchWords.oneTypoApart(letters, other)).map((other) => other.join("")))];
  }

  return { root, startingWith, exactly, hit, corrections };
})();
