// Loads the page's styles or script again if they failed or stalled, and says so meanwhile. It never reloads the page,
// which without a network would leave only the browser's error. It comes both alone and within the page's script, so
// either one is enough. Nothing here may be newer than Chromium 76.
(() => {
  const STALLED_MS = 8000;
  const FIRST_WAIT_MS = 500;
  const LONGEST_WAIT_MS = 5000;
  const root = document.documentElement;
  const missing = new Set();
  let hasLooked = false;

  if ("watched" in root.dataset) return;
  root.dataset.watched = "";

  function isLoaded(element) {
    if (element.matches("script")) return "scripted" in root.dataset;
    try {
      return element.sheet.cssRules.length > 0;
    } catch {
      return false;
    }
  }

  function tell() {
    const notice = document.getElementById("unloaded");
    if (!notice) return;
    notice.hidden = missing.size === 0;
    notice.classList.add("trying");
    notice.querySelector("span").hidden = false;
  }

  function heal(original) {
    const source = original.matches("script") ? "src" : "href";
    const onTheirWay = new Set([original]);
    let tries = 0;

    function finish(loaded) {
      // A stylesheet that is still on its way keeps the page from being drawn.
      for (const other of onTheirWay) if (other !== loaded) other.remove();
      missing.delete(original);
      tell();
    }

    function tryAgain() {
      if (!missing.has(original)) return;
      tries += 1;
      const copy = document.createElement(original.localName);
      const wait = Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
      const next = setTimeout(tryAgain, STALLED_MS * onTheirWay.size);
      if (source === "href") copy.rel = "stylesheet";
      copy[source] = `${original[source]}?try=${tries}`; // or it would wait behind the one that stalled
      copy.onload = () => missing.has(original) && finish(copy);
      copy.onerror = () => {
        onTheirWay.delete(copy);
        copy.remove();
        clearTimeout(next);
        setTimeout(tryAgain, wait);
      };
      onTheirWay.add(copy);
      original.after(copy);
    }

    missing.add(original);
    original.onload = () => missing.has(original) && finish(original);
    tryAgain();
  }

  function look() {
    if (!hasLooked) {
      for (const element of document.querySelectorAll("[data-needed]")) if (!isLoaded(element)) heal(element);
    }
    hasLooked = true;
    tell();
  }

  // The page's script needs the whole page.
  setTimeout(() => {
    if (document.readyState !== "loading") look();
    else document.addEventListener("readystatechange", () => setTimeout(look, STALLED_MS), { once: true });
  }, STALLED_MS);
  addEventListener("DOMContentLoaded", look);
  addEventListener("load", look);
  if (document.readyState === "complete") look();
})();
