// Answers a query from as few packs as it can.
"use strict";

/** @typedef {SearchMatch & {hit: number, group: SearchGroup}} SearchResult */
/**
 * @typedef {object} SearchAnswer
 * @property {SearchResult[]} results best first
 * @property {string[]} terms what was looked for, corrections included
 * @property {boolean} corrected a typo was forgiven
 * @property {boolean} partial only names were searched
 */

/* exported searchQuery */
var searchQuery = (() => {
  const { score, any, all, scale } = searchRank;
  const maxWords = 24;
  /** A query of more words than this that is a whole name is not looked up word by word, at a pack a word. */
  const maxCheapWords = 3;
  /** What a name gains for having the query's words in order. */
  const phraseBonus = 1.5;

  /**
   * @param {string} key
   * @param {number} wordCount
   * @param {number} maxPacks to read for keys that only start with it, or 0 for the key alone
   */
  async function lookUp(key, wordCount, maxPacks) {
    return score(await (maxPacks ? searchTable.startingWith(key, maxPacks) : searchTable.exactly(key)), key, wordCount);
  }

  /**
   * Finds the names and fields that have all the words in order.
   * @param {string} term the words, joined
   * @param {number} wordCount
   */
  async function asPhrase(term, wordCount) {
    const [names, words] = await Promise.all([lookUp("n" + term, wordCount, 3), lookUp("w" + term, wordCount, 2)]);
    // Names are singular, and readers often ask in the plural. Such a match is a good one, but not exact.
    const singular = /[^s]s$/.test(term) && term.length > 3 ? all([await lookUp("n" + term.slice(0, -1), wordCount, 0)]) : new Map();
    return scale(any([names, words, scale(singular, 0.9)]), phraseBonus);
  }

  /**
   * Finds a token, or a name as code has it: toy.sky.Kite is Kite in the module sky.
   * @param {string} query
   */
  async function asToken(query) {
    if (!/[:/.]/.test(query)) return new Map();
    const token = await lookUp("t" + searchWords.tokenTerm(query), 1, 0);
    const inPackage = /^[\w-]+\.(\w+\.[\w.]+)$/.exec(query.trim())?.[1];
    return token.size || !inPackage ? token : lookUp("t" + searchWords.tokenTerm(inPackage.replaceAll(".", "/")), 1, 0);
  }

  /**
   * Finds the field that a query such as Kite.tailSize names.
   * @param {string} query
   */
  async function asMember(query) {
    const parts = query.split(".").map((part) => searchWords.cut(part).at(-1)?.join("")).filter(Boolean).slice(-maxCheapWords);
    if (parts.length < 2) return new Map();
    const field = "w" + parts.pop();
    const [fields, ...owners] = await Promise.all([field, ...parts.map((part) => "n" + part)].map((key) => lookUp(key, 1, 0)));
    return searchRank.members(any(owners), fields);
  }

  /**
   * Finds the hits that have each identifier somewhere, whole or in parts. The last word may be unfinished.
   * @param {string[][]} identifiers
   * @param {(term: string) => Promise<string[]>} [correct] gives what to try for a term that nothing has
   */
  async function asWords(identifiers, correct) {
    const { stopWords } = await searchTable.root();
    const needed = identifiers.filter((words) => !stopWords.includes(words.join("")));
    /** @type {(term: string, wordCount: number, last: boolean) => Promise<SearchMatches>} */
    const find = async (term, wordCount, last) => {
      const matches = await lookUp("w" + term, wordCount, last ? 2 : 1);
      if (matches.size > 0 || !correct) return matches;
      return any(await Promise.all((await correct(term)).map((other) => lookUp("w" + other, wordCount, 0))));
    };
    return all(await Promise.all(needed.map(async (words) => {
      const last = words === needed.at(-1);
      const whole = find(words.join(""), words.length, last);
      if (words.length === 1) return whole;
      const parts = words.filter((word) => !stopWords.includes(word)).map((word) => find(word, 1, last && word === words.at(-1)));
      // A name is indexed in parts, so an identifier inside one is found among the names.
      const [joined, named, ...found] = await Promise.all([whole, lookUp("n" + words.join(""), words.length, 1), ...parts]);
      return any([joined, named, scale(all(found), 0.8)]);
    })));
  }

  /**
   * @param {string} query
   * @param {boolean} [thorough] whether to look everywhere even for a whole name
   * @returns {Promise<SearchAnswer>}
   */
  async function ask(query, thorough = false) {
    const identifiers = searchWords.cut(query).slice(0, maxWords).map((words) => words.slice(0, maxWords));
    const words = identifiers.flat();
    /** @type {SearchAnswer} */
    const answer = { results: [], terms: [...words], corrected: false, partial: false };
    if (words.length === 0) return answer;
    const joined = words.join("");
    let direct = any(await Promise.all([asPhrase(joined, words.length), asToken(query), asMember(query)]));
    const exact = [...direct.values()].some((match) => match.tier);
    // "storage account" may be Account in the module storage. One exact name saves the look-up.
    if (identifiers.length > 1 || (words.length > 1 && !exact)) direct = any([direct, searchRank.implied(await lookUp("t" + joined, 1, 0))]);
    answer.partial = !thorough && words.length > maxCheapWords && exact;
    let matches = answer.partial ? direct : any([direct, await asWords(identifiers)]);

    /** @param {string} term */
    async function correct(term) {
      const others = [...term].length < 3 ? [] : (await searchTable.corrections(term)).slice(0, 4);
      answer.terms.push(...others);
      return others;
    }
    // Words that happen to be scattered over some description must not hide the name that was meant.
    if (direct.size === 0) {
      const meant = any(await Promise.all((await correct(joined)).map((term) => asPhrase(term, words.length))));
      const guessed = meant.size === 0 && matches.size === 0 && words.length > 1 ? await asWords(identifiers, correct) : meant;
      answer.corrected = guessed.size > 0;
      matches = any([matches, guessed]);
    }
    answer.results = searchRank.order(matches, (await searchTable.root()).groups);
    return answer;
  }

  return { ask };
})();
