// Keeps what was typed through a reload, such as the one after an upgrade, and through a look at another page.
import { BET_FIELDS, isEdited } from "./bet_fields.js";
import { game } from "../board.js";
import { decision } from "./moves.js";
import { thisTab } from "../../shared/storage.js";

const key = `drafts.${game.dataset.code}`;
const fields = () => [...document.querySelectorAll(`[data-draft], ${BET_FIELDS}`)];

addEventListener("pagehide", () => {
  const typed = fields().filter(isEdited);
  thisTab.remember(key, {
    decision: decision(),
    focused: document.activeElement.id,
    values: Object.fromEntries(typed.map((field) => [field.id, field.value])),
  });
});

const kept = thisTab.recall(key);
for (const field of kept ? fields() : []) {
  const isForEarlierBet = field.matches(BET_FIELDS) && kept.decision !== decision();
  if (!(field.id in kept.values) || isForEarlierBet || isEdited(field)) continue;
  field.value = kept.values[field.id];
  if (field.id === kept.focused) field.focus();
}
