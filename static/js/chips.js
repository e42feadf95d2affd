// Betting by tapping chips. The first chip replaces the amount kept from the last round, and the next ones add.

let tappedFor; // the decision that a chip was last tapped for

document.getElementById("controls").addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-chip]")?.dataset.chip;
  if (!chip) return;
  const field = document.getElementById("amount");
  const decision = field.form.elements.decision.value;
  if (chip === "clear" || chip === "repeat") {
    field.value = chip === "clear" ? "" : field.defaultValue;
  } else {
    const most = Math.min(field.dataset.most, Math.floor(document.querySelector(".seat.mine").dataset.chips));
    const soFar = tappedFor === decision || field.value !== field.defaultValue ? Number(field.value) || 0 : 0;
    field.value = Math.min(soFar + Number(chip), most);
  }
  tappedFor = decision;
});
