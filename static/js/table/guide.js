// Closes the first hand's guide without leaving the page. Its later lines then find no place.
import { game } from "./board.js";

game.addEventListener("submit", (event) => {
  if (!event.target.matches(".guide")) return;
  event.preventDefault();
  // If this is lost, the guide comes back only with a reload during the same hand.
  fetch(event.target.action, { method: "POST", redirect: "manual" }).catch(() => {});
  const hadFocus = event.target.contains(document.activeElement);
  for (const guide of game.querySelectorAll(".guide")) guide.remove();
  if (hadFocus) document.getElementById("controls").focus({ preventScroll: true });
});
