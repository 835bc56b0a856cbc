// Turns results into links.
"use strict";

/* exported searchHits */
var searchHits = (() => {
  /**
   * @param {string} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  function element(tag, className, ...children) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    node.append(...children);
    return node;
  }

  /**
   * Marks the places where a word of text starts with a term.
   * @param {string} text
   * @param {string[]} terms
   */
  function marked(text, terms) {
    const folded = searchWords.fold(text);
    // Where folding changes the length, positions no longer agree.
    if (folded.length !== text.length) return [text];
    /** @type {(Node | string)[]} */
    const nodes = [];
    let done = 0;
    for (let i = 0; i < text.length; i++) {
      if (i > done && /\p{Ll}/u.test(text[i]) && /\p{L}/u.test(text[i - 1])) continue;
      const length = Math.max(0, ...terms.map((term) => (folded.startsWith(term, i) ? term.length : 0)));
      if (length === 0) continue;
      nodes.push(text.slice(done, i), element("mark", "", text.slice(i, i + length)));
      done = i + length;
      i = done - 1;
    }
    return [...nodes, text.slice(done)];
  }

  /**
   * Says which part of a page matched, and how to go there.
   * @param {SearchResult} result
   * @returns {{label: string, text: string, suffix: string} | undefined}
   */
  function part({ detail }) {
    if (!detail) return undefined;
    const { type, text } = detail;
    if (type === "field") return { label: "Field", text, suffix: "?field=" + encodeURIComponent(text) };
    if (type === "alias") return { label: "Also known as", text, suffix: "" };
    const space = text.indexOf(" ");
    return { label: "Section", text: text.slice(space + 1), suffix: "#" + encodeURIComponent(text.slice(0, space)) };
  }

  /** @param {string} kind */
  function kindName(kind) {
    return kind.replace("-", " ");
  }

  /**
   * @param {SearchResult & Awaited<ReturnType<typeof searchTable.hit>>} result
   * @param {string[]} terms
   * @param {boolean} showPackage
   */
  function link(result, terms, showPackage) {
    const { group, name, id, summary } = result;
    const matched = part(result);
    const title = element("span", "hit-title", element("strong", "", ...marked(name, terms)), " ", element("span", "badge", kindName(group.kind)));
    if (group.removed) title.append(" ", element("span", "badge breaking", "removed"));
    const origin = [showPackage && id && !id.startsWith(group.package) ? group.package : "", id === name ? "" : id].filter(Boolean).join(" · ");
    if (origin) title.append(" ", element("span", "hit-id", origin));
    const anchor = element("a", "hit", title);
    anchor.setAttribute("href", new URL(result.path + (matched?.suffix ?? ""), deltadoc.root).href);
    if (matched && matched.text !== summary) anchor.append(" ", element("span", "hit-part", matched.label + " ", element("b", "", ...marked(matched.text, terms))));
    if (summary) anchor.append(" ", element("span", "hit-summary", ...marked(summary, terms)));
    return anchor;
  }

  /**
   * Returns links for the best results.
   * @param {SearchResult[]} results
   * @param {number} count
   * @param {string} query
   * @param {string[]} terms
   */
  async function links(results, count, query, terms) {
    const { groups, stopWords } = await searchTable.root();
    // The index ignores case and punctuation, so of the symbols that it holds equal the one spelled as typed goes first.
    const candidates = results.filter((result, i) => i < count || (result.tier && result.group === results[0].group));
    const loaded = await Promise.all(candidates.map(async (result) => ({ ...result, ...(await searchTable.hit(result.hit)) })));
    const asTyped = (/** @type {(typeof loaded)[number]} */ hit) => Number(Boolean(hit.tier && hit.id) && [hit.name, hit.id].includes(query));
    loaded.sort((a, b) => asTyped(b) - asTyped(a)).splice(count);
    const showPackage = new Set(groups.map((group) => group.package).filter(Boolean)).size > 1;
    return loaded.map((result) => link(result, terms.filter((term) => !stopWords.includes(term)), showPackage));
  }

  return { element, kindName, links };
})();
