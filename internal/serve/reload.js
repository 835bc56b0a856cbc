// Waits for the next build by loading a script that the server holds back, since a page's content
// security policy allows scripts from its own site but no connections.
"use strict";

(() => {
  const address = document.currentScript?.dataset.wait ?? "";
  const retryDelay = 1000;
  let waiting = false;

  // A browser allows few requests to one host at a time, so only a visible page waits.
  function wait() {
    if (waiting || document.hidden) return;
    waiting = true;
    const script = document.createElement("script");
    const again = () => {
      script.remove();
      waiting = false;
      setTimeout(wait, retryDelay);
    };
    script.addEventListener("load", again);
    script.addEventListener("error", again);
    script.src = address;
    document.head.append(script);
  }

  addEventListener("load", () => setTimeout(wait));
  document.addEventListener("visibilitychange", wait);
})();
