// A form that is posted while the server is out of reach would lose the page, and all that was typed on it.

const offline = document.getElementById("offline");

document.addEventListener("submit", (event) => {
  if (!offline.textContent) return;
  event.preventDefault();
  offline.scrollIntoView({ block: "nearest" });
});
