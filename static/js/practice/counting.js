// Deals the cards of a running count at the guest's pace. Without it, they all lie on the felt at once.
import { play } from "../shared/sound.js";
import { recall, remember } from "../shared/storage.js";

const byId = (id) => document.getElementById(id);
let timer = null;

export function setUpCounting() {
  stop();
  const pace = byId("pace");
  if (!pace) return;
  pace.value = recall("pace") ?? pace.value;
  pace.addEventListener("change", () => {
    remember("pace", pace.value);
    stop();
    draw();
  });
  byId("deal").addEventListener("click", () => {
    if (timer) stop();
    else dealCard();
    draw();
  });
  draw();
}

function stop() {
  clearTimeout(timer);
  timer = null;
}

function dealCard() {
  const dealt = byId("dealt");
  const card = byId("to-count").children[dealt.value];
  const perMinute = Number(byId("pace").value);
  timer = null;
  if (!card) return finish();
  const spoken = document.createElement("span");
  spoken.className = "unseen";
  spoken.textContent = card.getAttribute("aria-label");
  const face = card.cloneNode(true);
  face.setAttribute("aria-hidden", "true");
  byId("flashed").replaceChildren(face, spoken);
  dealt.value += 1;
  play("card");
  if (perMinute) timer = setTimeout(dealCard, 60_000 / perMinute);
}

function finish() {
  const outline = document.createElement("span");
  outline.className = "outline";
  byId("flashed").replaceChildren(outline);
  byId("running").dataset.dealt = "all";
  draw();
  byId("answer").focus({ preventScroll: true });
}

function draw() {
  const pace = byId("pace").value;
  const deal = byId("deal");
  const asking = pace === "all" || byId("running").dataset.dealt === "all";
  const waiting = pace === "step" ? "next" : "resume";
  byId("to-count").hidden = pace !== "all";
  byId("flash").hidden = pace === "all";
  byId("count-field").hidden = !asking;
  deal.hidden = asking;
  deal.textContent = deal.dataset[timer ? "pause" : byId("dealt").value ? waiting : "start"];
}

// A phone's number pad may have no minus.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-add]");
  if (button) byId("answer").value = Math.round(Number(byId("answer").value)) + Number(button.dataset.add);
});

document.addEventListener("visibilitychange", () => {
  if (!timer) return;
  stop();
  draw();
});
