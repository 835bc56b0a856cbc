// The cards of one group of files. Only a window of them is in the page; it grows as the reader scrolls.
"use strict";

/* exported CardList */
class CardList {
  static #page = 20;

  /** @type {ReleaseFile[]} */
  files = [];
  #from = 0;
  #to = 0;
  #cards = releaseDom.el("div", "");
  #earlier = releaseDom.button("more-files", "", () => this.#extend(this.#from - 5 * CardList.#page, this.#to));
  #later = releaseDom.button("more-files", "", () => this.#extend(this.#from, this.#to + 5 * CardList.#page));
  #none = releaseDom.el("p", "muted", "No file here matches the filter.");
  #cardOf;

  /**
   * @param {Element} element takes the list
   * @param {(file: ReleaseFile) => FileCard} cardOf
   * @param {boolean} endless whether reaching the end of the window extends it
   */
  constructor(element, cardOf, endless) {
    this.#cardOf = cardOf;
    this.#earlier.hidden = this.#later.hidden = this.#none.hidden = true;
    element.replaceChildren(this.#earlier, this.#cards, this.#later, this.#none);
    if (!endless) return;
    new IntersectionObserver((entries) => {
      // A reader who jumped past the list has its end at the top of the window, and must not be pushed on.
      const reached = entries.some((entry) => entry.isIntersecting && entry.boundingClientRect.top > innerHeight * 0.8);
      if (reached) this.#extend(this.#from, this.#to + CardList.#page);
    }, { rootMargin: "0px 0px 600px" }).observe(this.#later);
  }

  /**
   * Empties the window and sets the files that it may show.
   * @param {ReleaseFile[]} files
   */
  reset(files) {
    this.files = files;
    this.#none.hidden = files.length > 0;
    this.#moveTo(0);
  }

  /** Fills the window if it is empty. */
  start() {
    if (this.#from === this.#to) this.#extend(0, CardList.#page);
  }

  /**
   * Brings a file into the window.
   * @param {ReleaseFile} file
   */
  include(file) {
    const index = this.files.indexOf(file), page = CardList.#page;
    if (index < this.#from - page || index >= this.#to + page) this.#moveTo(index);
    this.#extend(Math.min(this.#from, index), Math.max(this.#to, index + page / 2));
  }

  /** @param {number} index */
  #moveTo(index) {
    this.#cards.replaceChildren();
    this.#from = this.#to = index;
    this.#extend(index, index);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #extend(from, to) {
    const elements = (/** @type {number} */ start, /** @type {number} */ end) =>
      this.files.slice(start, end).map((file) => this.#cardOf(file).element);
    from = Math.max(from, 0);
    to = Math.min(to, this.files.length);
    this.#cards.prepend(...elements(from, this.#from));
    this.#cards.append(...elements(this.#to, to));
    this.#from = from;
    this.#to = to;
    this.#earlier.hidden = from === 0;
    this.#earlier.textContent = releaseDom.count(from, "earlier file") + "…";
    this.#later.hidden = to === this.files.length;
    this.#later.textContent = releaseDom.count(this.files.length - to, "more file") + "…";
  }
}
