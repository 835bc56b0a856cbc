// Loads packs: scripts that hand base64 gzip to deltadoc.receive. Unlike fetch, they work from file://.
"use strict";

/* exported deltadoc */
var deltadoc = (() => {
  /** The site's root. This script lies one folder below it. */
  const root = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /** @type {WeakMap<Element, string>} */
  const payloads = new WeakMap();
  /** @type {Map<string, Promise<string>>} */
  const texts = new Map();

  /**
   * The callback that every pack calls.
   * @param {string} base64
   */
  function receive(base64) {
    if (document.currentScript) payloads.set(document.currentScript, base64);
  }

  /**
   * @param {string} path
   * @returns {Promise<string>} the pack's base64
   */
  function run(path) {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.onload = script.onerror = () => {
        script.remove();
        const payload = payloads.get(script);
        if (payload) resolve(payload);
        else reject(new Error(`Could not load ${path}. Reload the page: the site may have been rebuilt.`));
      };
      script.src = new URL(path, root).href;
      document.head.append(script);
    });
  }

  /**
   * Loads a pack's bytes, afresh on each call.
   * @param {string} path from the site's root
   * @returns {Promise<Uint8Array>}
   */
  async function loadBytes(path) {
    const binary = atob(await run(path));
    const zipped = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) zipped[i] = binary.charCodeAt(i);
    const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  /**
   * Loads a pack's text, once. A failed load is tried again on the next call.
   * @param {string} path from the site's root
   * @returns {Promise<string>}
   */
  function load(path) {
    let text = texts.get(path);
    if (!text) {
      text = loadBytes(path).then((bytes) => new TextDecoder().decode(bytes));
      text.catch(() => texts.delete(path));
      texts.set(path, text);
    }
    return text;
  }

  return { root, receive, load, loadBytes };
})();
