// "The host seems to be away" is said once for each absence: until the guest closes it, or the cards are dealt.
import { game } from "./board.js";
import { thisTab } from "../shared/storage.js";

const key = `host-away.${game.dataset.code}`;
const shown = () => game.querySelector(".host-away");
let wasShown = false;

function update() {
  if (!shown()) {
    const isStillAway = document.getElementById("do-take_over") !== null;
    if (wasShown || (!isStillAway && thisTab.recall(key))) thisTab.remember(key, isStillAway);
  } else if (thisTab.recall(key)) {
    shown().replaceWith(Object.assign(document.createElement("div"), { id: "banner", hidden: true }));
  }
  wasShown = shown() !== null;
}

game.addEventListener("click", ({ target }) => {
  if (!target.closest(".host-away .close")) return;
  thisTab.remember(key, true);
  update();
  document.getElementById("controls").focus({ preventScroll: true });
});
game.addEventListener("board", update);
update();
