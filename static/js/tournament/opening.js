// The form that opens a tournament: it keeps the estimate current, and on the home page borrows what was typed above.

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
