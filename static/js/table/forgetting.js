// A deleted message, or a banned guest's name, also goes from what a screen reader can read back.
import { game } from "./board.js";

const announcer = document.getElementById("announcer");
const namesAndMessages = () => {
  return new Set([...document.querySelectorAll(".seat .name bdi, #messages .message p")].map((one) => one.textContent));
};
let before = namesAndMessages();

game.addEventListener("board", () => {
  const now = namesAndMessages();
  const gone = [...before].filter((text) => !now.has(text));
  for (const said of [...announcer.children]) {
    if (gone.some((text) => said.textContent.includes(text))) said.remove();
  }
  before = now;
});
