// Scores the hits that have a term. The places are those of internal/site/search/postings.go.
"use strict";

/**
 * @typedef {object} SearchMatch
 * @property {number} score
 * @property {number} [tier] outranks any score: the query is the hit's whole token, name or alias, or its name and a field's
 * @property {{type: string, text: string}} [detail] the field, alias or heading that matched
 */
/** @typedef {Map<number, SearchMatch>} SearchMatches by hit */

/* exported searchRank */
var searchRank = (() => {
  /** @type {{weight: number, detail?: string}[]} */
  const places = [
    { weight: 1 },
    { weight: 3, detail: "heading" },
    { weight: 3 },
    { weight: 4 },
    { weight: 8 },
    { weight: 12, detail: "heading" },
    { weight: 12, detail: "field" },
    { weight: 20, detail: "alias" },
  ];
  const inAlias = 7;
  const inName = 8;
  const placeCount = 16;
  const tiers = { alias: 1, name: 2, token: 3 };
  /** @type {Record<string, number>} */
  const kindWeights = { "data-source": 0.9, function: 0.8, method: 0.8, type: 0.55 };

  /**
   * Scores the postings of rows whose keys start with a key.
   * @param {SearchRow[]} rows
   * @param {string} key
   * @param {number} wordCount how many of the query's words the key stands for
   * @returns {SearchMatches}
   */
  function score(rows, key, wordCount) {
    /** @type {SearchMatches} */
    const matches = new Map();
    for (const [rowKey, postings, ...details] of rows) {
      const whole = rowKey === key;
      const completeness = whole ? 1 : 0.5 + (0.3 * key.length) / rowKey.length;
      let [hit, nextDetail, text] = [0, 0, ""];
      for (const posting of postings) {
        hit += Math.floor(posting / placeCount);
        const place = posting % placeCount;
        // The more of a name the query covers, the better.
        const { weight, detail } = places[place] ?? { weight: 24 + 16 * Math.min(1, wordCount / (place - inName + 1)) };
        /** @type {SearchMatch} */
        const match = { score: weight * completeness * wordCount };
        if (detail) {
          text = details[nextDetail++] || text;
          match.detail = { type: detail, text };
        }
        if (whole && key[0] !== "w" && place === inName) match.tier = key[0] === "t" ? tiers.token : tiers.name;
        if (whole && place === inAlias) match.tier = tiers.alias;
        if (compare(match, matches.get(hit)) > 0) matches.set(hit, match);
      }
    }
    return matches;
  }

  /**
   * @param {SearchMatch} a
   * @param {SearchMatch} [b]
   */
  function compare(a, b = { score: 0 }) {
    return (a.tier ?? 0) - (b.tier ?? 0) || a.score - b.score;
  }

  /**
   * The hits that any of the alternatives has, each with its best match.
   * @param {SearchMatches[]} alternatives
   */
  function any(alternatives) {
    /** @type {SearchMatches} */
    const best = new Map();
    for (const matches of alternatives) {
      for (const [hit, match] of matches) if (compare(match, best.get(hit)) > 0) best.set(hit, match);
    }
    return best;
  }

  /**
   * The hits that all the parts have, with their scores added.
   * @param {SearchMatches[]} parts
   */
  function all(parts) {
    /** @type {SearchMatches} */
    const common = new Map();
    for (const hit of parts[0]?.keys() ?? []) {
      const matches = parts.map((part) => part.get(hit)).filter((match) => match !== undefined);
      if (matches.length < parts.length) continue;
      const detail = matches.filter((match) => match.detail).sort(compare).at(-1)?.detail;
      common.set(hit, { score: matches.reduce((sum, match) => sum + match.score, 0), detail });
    }
    return common;
  }

  /**
   * The hits that are exactly an owner's name and have a field that matches.
   * @param {SearchMatches} owners
   * @param {SearchMatches} fields
   * @returns {SearchMatches}
   */
  function members(owners, fields) {
    const owned = [...fields].filter(([hit, match]) => match.detail?.type === "field" && owners.get(hit)?.tier);
    return new Map(owned.map(([hit, match]) => [hit, { ...match, tier: tiers.token }]));
  }

  /**
   * Ranks tokens that the query only resembles like aliases, after exact names.
   * @param {SearchMatches} matches
   */
  function implied(matches) {
    for (const match of matches.values()) match.tier = tiers.alias;
    return matches;
  }

  /**
   * @param {SearchMatches} matches
   * @param {number} factor
   */
  function scale(matches, factor) {
    for (const match of matches.values()) match.score *= factor;
    return matches;
  }

  /**
   * Orders matches, best first. Equal ones keep the order of the index, which has resources first.
   * @param {SearchMatches} matches
   * @param {SearchGroup[]} groups
   */
  function order(matches, groups) {
    let at = 0;
    const ranked = [...matches].sort(([a], [b]) => a - b).map(([hit, match]) => {
      while (groups[at].end <= hit) at++;
      const group = groups[at];
      const weight = (kindWeights[group.kind] ?? 1) * (group.removed ? 0.75 : 1);
      return { ...match, score: match.tier ? weight : match.score * weight, hit, group };
    });
    return ranked.sort((a, b) => compare(b, a));
  }

  return { score, any, all, members, implied, scale, order };
})();
