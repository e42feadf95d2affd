// The rule form: a preset fills in its fields, and the house's edge follows the rules.

const RULE_FIELDS = "[name=preset], .rule-groups [name]";

function choosePreset(form, radio) {
  const shown = form.elements.shown_preset;
  if (!shown) return;
  for (const [name, value] of Object.entries(JSON.parse(radio.dataset.rules))) {
    const control = form.querySelector(`[name=${name}]:not([type=hidden])`);
    if (control?.type === "checkbox") control.checked = value === "true";
    else if (control) control.value = value;
  }
  shown.value = radio.value;
}

function chosenRules(form) {
  const names = new Set([...form.querySelectorAll(RULE_FIELDS)].map((control) => control.name));
  return new URLSearchParams([...new FormData(form)].filter(([name]) => names.has(name)));
}

// A proxy or a guard may answer with a page of its own, which must not land inside the form.
async function sentenceFrom(response) {
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  return answer.getElementById("edge-sentence");
}

function followEdge(line) {
  const form = line.closest("form");
  let asking;
  async function ask() {
    asking?.abort();
    asking = new AbortController();
    const { signal } = asking;
    const request = fetch(line.dataset.edge, { method: "POST", body: chosenRules(form), signal });
    const sentence = await request.then(sentenceFrom).catch(() => null);
    if (!signal.aborted) line.replaceChildren(sentence ?? "");
  }
  form.addEventListener("change", ({ target }) => target.matches(RULE_FIELDS) && ask());
  // The coach is not woken for a line that is folded away.
  const fold = line.closest("details");
  fold?.addEventListener("toggle", () => fold.open && ask());
  if (!fold || fold.open) ask();
}

// On the way down, so that the fields are filled in before the edge is asked for.
addEventListener("change", ({ target }) => target.matches("[data-rules]") && choosePreset(target.form, target), true);
for (const line of document.querySelectorAll("[data-edge]")) followEdge(line);
