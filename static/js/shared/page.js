// What every page has: copy buttons, local times, and a guard against doubled form posts.
import "./language_switch.js";

const DONE_SHOWN_MS = 2000;
const DOUBLED_POST_MS = 3000;

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  // navigator.clipboard does not exist on plain http.
  getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
  if (!document.execCommand("copy") || button.textContent === button.dataset.done) return;
  const label = [...button.childNodes];
  button.textContent = button.dataset.done;
  setTimeout(() => button.replaceChildren(...label), DONE_SHOWN_MS);
});

// The page's language as the reader's own region writes it: "en-GB" has the day first, and 24 hours.
function ownLocale() {
  const { lang } = document.documentElement;
  const writing = (tag) => {
    try {
      const { language, script } = new Intl.Locale(tag).maximize();
      return `${language}-${script}`;
    } catch {
      return tag; // some systems name a locale in a form of their own
    }
  };
  return navigator.languages.find((tag) => writing(tag) === writing(lang)) ?? lang;
}

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "medium", timeStyle: "short", numberingSystem: "latn", calendar: "gregory" };
  time.textContent = new Date(time.dateTime).toLocaleString(ownLocale(), style);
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
