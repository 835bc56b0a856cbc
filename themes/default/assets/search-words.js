// Cuts a query into words by the rules that the index was built with, and compares words.
"use strict";

/* exported searchWords */
var searchWords = (() => {
  const solitary = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
  const letter = String.raw`[\p{L}\p{N}]`;
  const identifier = new RegExp(`(?=${letter})${solitary}|(?:(?!${solitary})${letter}|_)+`, "gu");
  const wordBreak = /_+|(?<=\P{Lu})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;

  /** @param {string} text */
  function withoutAccents(text) {
    return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ß", "ss").replaceAll("ı", "i");
  }

  /** @param {string} text */
  function lower(text) {
    return text.toLowerCase().replaceAll("ς", "σ");
  }

  /**
   * @param {string} text
   * @returns {string[][]} the words of each identifier: Kite.tailSize gives [["kite"], ["tail", "size"]]
   */
  function cut(text) {
    const identifiers = withoutAccents(text).match(identifier) ?? [];
    return identifiers.map((found) => found.split(wordBreak).filter(Boolean).map(lower)).filter((words) => words.length > 0);
  }

  /**
   * Spells text as the index does, but keeps what is between its words.
   * @param {string} text
   */
  function fold(text) {
    return lower(withoutAccents(text));
  }

  /**
   * @param {string} token
   * @returns {string} its words joined, without any API version
   */
  function tokenTerm(token) {
    return cut(token.split(/[/:]/).filter((part) => !/^v\d/.test(part)).join(" ")).flat().join("");
  }

  /**
   * Whether one letter added, dropped or changed, or two neighbours swapped, turns a into b.
   * @param {string[]} a
   * @param {string[]} b
   */
  function oneTypoApart(a, b) {
    let same = 0;
    while (same < a.length && a[same] === b[same]) same++;
    const restMatches = (/** @type {number} */ skipA, /** @type {number} */ skipB) =>
      a.slice(same + skipA).join("") === b.slice(same + skipB).join("");
    const swapped = a[same] === b[same + 1] && a[same + 1] === b[same] && restMatches(2, 2);
    return !restMatches(0, 0) && (restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1) || swapped);
  }

  return { cut, fold, tokenTerm, oneTypoApart };
})();
