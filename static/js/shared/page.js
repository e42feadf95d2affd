// What every page has: copy buttons, local times, and a guard against doubled form posts.
import "./language_switch.js";
import { showLocalTimes } from "./local_times.js";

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

showLocalTimes();

// Reloading a question or a refusal, or going back to it, then fetches its page and doesn't ask to post again.
if (document.querySelector("[data-answers-post]")) history.replaceState(null, "", location.href);

let leavingSince = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - leavingSince < DOUBLED_POST_MS) event.preventDefault();
  else leavingSince = event.timeStamp;
});
addEventListener("pageshow", () => {
  leavingSince = -Infinity;
});
