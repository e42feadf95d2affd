// An announcement that lies over a page can be put away, and stays away from table to table.
import { recall, remember } from "../shared/storage.js";

const holder = document.getElementById("announcement");

function hideIfRead() {
  const notice = holder.querySelector("[data-posted]");
  const isRead = notice?.dataset.posted === recall("announcement");
  if (notice && notice.hidden !== isRead) notice.hidden = isRead;
}

if (holder) {
  holder.addEventListener("click", ({ target }) => {
    if (!target.closest("button")) return;
    remember("announcement", target.closest("[data-posted]").dataset.posted);
    hideIfRead();
  });
  new MutationObserver(hideIfRead).observe(holder, { subtree: true, childList: true, attributes: true });
  hideIfRead();
}
