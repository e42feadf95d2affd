// Lists what is wrong with a table's layout: as it lies, under the longest notice, and under an open sheet.
async () => {
  const MINE = ".mine .card, .mine .score, .mine .outcome, .mine .amount, .mine .gain, .mine .worth";
  const DESK = "#prompt, #result, #clock, #dock button";
  const FIGURES = ".felt :is(.score, .outcome, .amount, .gain, .plate, .tally p, .shoe p, .podium)";
  const faults = [];

  const box = (one) => one.getBoundingClientRect();
  const isSeen = (one) => box(one).width > 1 && one.checkVisibility({ opacityProperty: true });
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isSeen);
  const named = (one) => `${one.closest("[id]").id} ${one.classList[0] ?? ""} "${one.textContent.trim().slice(0, 20)}"`;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const isWithin = (inner, outer) =>
    inner.left > outer.left - 1 &&
    inner.right < outer.right + 1 &&
    inner.top > outer.top - 1 &&
    inner.bottom < outer.bottom + 1;

  function keptApart(these, those) {
    for (const one of these) {
      for (const other of those) {
        const isApart = one.contains(other) || other.contains(one) || !overlap(box(one), box(other));
        if (!isApart && (these !== those || those.indexOf(other) > those.indexOf(one))) {
          faults.push(`${named(other)} touches ${named(one)}`);
        }
      }
    }
  }

  function onOneScreen(when) {
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) {
      faults.push(`the page is ${scrollWidth}×${scrollHeight} ${when}`);
    }
    for (const one of shown(`${MINE}, ${DESK}, #house .card, .seat`)) {
      if (!isWithin(box(one), new DOMRect(0, 0, innerWidth, innerHeight))) faults.push(`${named(one)} is off the screen`);
    }
  }

  await document.fonts.ready;
  onOneScreen("at rest");
  const figures = shown(FIGURES);
  keptApart(figures, figures);
  const cards = shown(".mine .cards, #house .cards");
  keptApart(cards, shown(".felt :is(.cards, .amount, .gain, .plate, .tally p, .shoe p, .podium, .podium li), .desk"));
  keptApart(cards, shown(".seat:not(.mine) .badges"));
  // With over four hands, those that lie aside are fans under their totals.
  for (const rank of shown(".mine .card b:not(.over-4 .aside *), #house .card b")) {
    const next = rank.parentElement.nextElementSibling;
    if (next && box(next).left < box(rank).right - 1.5) faults.push(`the next card hides ${named(rank)}`);
  }
  for (const worth of shown(".worth")) {
    if (!isWithin(box(worth), box(worth.closest(".plate")))) faults.push(`${named(worth)} is cut`);
  }

  const notice = document.getElementById("notice");
  notice.textContent = "A notice that goes on and on. ".repeat(20);
  keptApart(shown(`${MINE}, #house .card, #house .score`), shown(".floats"));
  if (box(notice.parentElement).height < 56) faults.push("a notice has no room");
  onOneScreen("under a notice");
  notice.textContent = "";

  for (const link of shown(".bar nav a")) {
    link.click();
    const sheet = document.querySelector(link.hash);
    keptApart(shown(`${MINE}, ${DESK}`), [sheet]);
    if (box(sheet).height < Math.min(sheet.scrollHeight, 200)) faults.push(`${link.hash} has no room`);
    onOneScreen(`under ${link.hash}`);
  }
  const closed = new Promise((done) => addEventListener("popstate", done, { once: true }));
  history.back();
  await closed;
  return [...new Set(faults)];
};
