// Moves the page on when a live part names the address where its guest should be.
// `data-follow` always does. `data-leads` does only when it changes, so a guest who came here on purpose may stay.

const LINGER_MS = 5000; // to see how the last round ended

let bound = null;
let timer = null;
let ledAtFirst = null;

function newLead() {
  const lead = document.querySelector("[data-leads]")?.dataset.leads;
  ledAtFirst ??= lead;
  return lead !== ledAtFirst && lead;
}

function follow() {
  const sign = document.querySelector("[data-follow]");
  const address = newLead() || sign?.dataset.follow || null;
  if (address === bound) return;
  bound = address;
  clearTimeout(timer);
  if (address) go(sign?.dataset.linger ? LINGER_MS : 0);
}

function go(wait) {
  // Replacing keeps the back button from leading to a page that would only send them on again.
  timer = setTimeout(() => location.replace(bound), wait);
}

new MutationObserver(follow).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-follow", "data-leads"],
});
follow();
