// Betting by tapping chips. The first chip replaces the amount kept from the last round, and the next ones add.

const started = new WeakSet();

document.getElementById("controls").addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-chip]")?.dataset.chip;
  if (!chip) return;
  const field = document.getElementById("amount");
  if (chip === "clear" || chip === "repeat") {
    field.value = chip === "clear" ? "" : field.defaultValue;
  } else {
    const most = Math.min(field.dataset.most, Math.floor(document.querySelector(".seat.mine").dataset.chips));
    const soFar = started.has(field) || field.value !== field.defaultValue ? Number(field.value) || 0 : 0;
    field.value = Math.min(soFar + Number(chip), most);
  }
  started.add(field);
});
