// Keeps a big screen up to date in a browser that is too old for its other scripts, by fetching the page again.
// Those scripts set `data-live` on the root once they run. Nothing here may be newer than Chromium 76.
addEventListener("load", () => {
  const EVERY_MS = 2000;
  const root = document.documentElement;
  const isLive = () => "live" in root.dataset;

  function show(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const shown = document.querySelector("main");
    const fresh = page.querySelector("main");
    if (!fresh) return;
    if (page.documentElement.dataset.build !== root.dataset.build || page.body.className !== document.body.className) {
      location.reload();
    } else if (fresh.innerHTML !== shown.innerHTML) {
      shown.replaceWith(fresh);
    }
  }

  function showOffline() {
    const offline = document.getElementById("offline");
    if (offline) offline.textContent = offline.dataset.text;
  }

  function refresh() {
    if (isLive()) return;
    const request = new XMLHttpRequest(); // its timeout needs no newer API
    request.open("GET", location.href);
    request.timeout = 5 * EVERY_MS;
    request.onloadend = () => {
      if (isLive()) return; // the other scripts have come late
      if (request.status === 200 || request.status === 404) show(request.responseText);
      else showOffline();
      setTimeout(refresh, EVERY_MS);
    };
    request.send();
  }

  setTimeout(refresh, EVERY_MS);
});
