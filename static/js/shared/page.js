// What every page has: copy buttons, local times, and a guard against doubled form posts.

const DONE_SHOWN_MS = 2000;
const DOUBLED_POST_MS = 3000;

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = [...button.childNodes];
  button.addEventListener("click", () => {
    // navigator.clipboard does not exist on plain http.
    getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
    if (!document.execCommand("copy")) return;
    button.textContent = button.dataset.done;
    setTimeout(() => button.replaceChildren(...label), DONE_SHOWN_MS);
  });
}

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "medium", timeStyle: "short", numberingSystem: "latn" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

// A page that answers a post says so, and then a reload fetches it and doesn't ask to post again.
if (document.querySelector("[data-reload-by-get]")) history.replaceState(null, "", location.href);

let leavingSince = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - leavingSince < DOUBLED_POST_MS) event.preventDefault();
  else leavingSince = event.timeStamp;
});
addEventListener("pageshow", () => {
  leavingSince = -Infinity;
});
