// Folds the lists of a content page away where the window is too narrow to hold them beside the text.
"use strict";
(() => {
  const narrow = matchMedia("(max-width: 64rem)");
  function fit() {
    for (const list of document.querySelectorAll(".manual > details")) list.toggleAttribute("open", !narrow.matches);
  }
  narrow.addEventListener("change", fit);
  fit();
})();
