// What every page has: copy buttons, local times, and a guard against doubled form posts.

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.addEventListener("click", () => {
    // navigator.clipboard does not exist on plain http.
    getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
    if (!document.execCommand("copy")) return;
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

let leavingSince = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - leavingSince < 3000) event.preventDefault();
  else leavingSince = event.timeStamp;
});
addEventListener("pageshow", () => (leavingSince = -Infinity));
