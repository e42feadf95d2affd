// A press loads the next page, on a fast network before the finger comes down again, and on another button.
// A page's time counts from the press that opened it.

const SECOND_TAP_MS = 800;
const areas = document.querySelectorAll(".host-desk, .question, #own-team");

function ignore(event) {
  if (event.timeStamp < SECOND_TAP_MS && event.target.closest("button, a")) event.preventDefault();
}

for (const area of areas) {
  area.addEventListener("click", ignore);
  area.setAttribute("aria-disabled", "true");
  setTimeout(() => area.removeAttribute("aria-disabled"), SECOND_TAP_MS - performance.now());
}
