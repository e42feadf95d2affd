// A tournament's form: it keeps the estimate current, names this device's zone, and on the home page borrows what was
// typed above.

const form = document.getElementById("tournament");
const estimate = form.querySelector("[data-estimate]");
let asked = 0;

form.addEventListener("input", async ({ target }) => {
  if (!["heats", "match_rounds"].includes(target.name)) return;
  asked += 1;
  const mine = asked;
  const query = new URLSearchParams({ heats: form.heats.value, match_rounds: form.match_rounds.value });
  const text = await fetch(`${estimate.dataset.estimate}&${query}`)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (mine === asked) estimate.innerHTML = text;
});

form.addEventListener("formdata", ({ formData }) => {
  for (const name of ["name", "passphrase"]) {
    const typed = document.querySelector(`#hosting [name="${name}"]`)?.value;
    if (typed) formData.set(name, typed);
  }
});

// A stored time comes in UTC. One that was typed and refused comes back with the zone that it was typed in.
function useOwnZone({ starts, zone }) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!own || (starts.defaultValue && zone.defaultValue !== "UTC")) return;
  const stored = new Date(`${starts.defaultValue}Z`);
  if (stored.getTime() && starts.value === starts.defaultValue) {
    starts.value = new Date(stored - stored.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  }
  zone.value = own;
  document.getElementById("zone").textContent = own.replace(/_/g, " ");
}

if (form.elements.starts) useOwnZone(form.elements);
