// Changing the language loads the page anew. What was typed or chosen in its forms goes along, except a password.
import { thisTab } from "./storage.js";

const KEY = "across-languages";
// A stake or a drill's answer belongs to a moment that may have passed.
const LEFT_BEHIND = "[type=hidden], [type=password], [type=submit], [data-stake], #answer";
const isChoice = (field) => field.matches("[type=radio], [type=checkbox]");
const stateOf = (field) => (isChoice(field) ? field.checked : field.value);

function fields() {
  const all = [...document.querySelectorAll(":is(input, select)[name]")].filter((field) => !field.matches(LEFT_BEHIND));
  const nameOf = (field) => `${field.form?.getAttribute("id")} ${field.name} ${isChoice(field) ? field.value : ""}`;
  return all.map((field) => [nameOf(field), field]);
}

function restore(states) {
  // Presets first, since choosing one fills in other fields.
  const isRadio = ([, field]) => field.type === "radio";
  for (const [name, field] of fields().sort((one, other) => isRadio(other) - isRadio(one))) {
    const state = states[name];
    if (state === undefined || state === stateOf(field) || (field.type === "radio" && !state)) continue;
    field[isChoice(field) ? "checked" : "value"] = state;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest(".languages a");
  if (!link) return;
  const states = Object.fromEntries(fields().map(([name, field]) => [name, stateOf(field)]));
  thisTab.remember(KEY, { path: link.pathname, states });
});

const carried = thisTab.recall(KEY);
if (carried) thisTab.remember(KEY, null);
if (carried?.path === location.pathname) {
  // Once the page's other scripts listen.
  if (document.readyState === "complete") setTimeout(restore, 0, carried.states);
  else addEventListener("load", () => restore(carried.states));
}
