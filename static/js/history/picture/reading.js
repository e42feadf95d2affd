// The story as its page tells it, and so in the reader's language.

// A name goes between isolates, so that one in another script leaves its sentence in order.
function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const text = [...node.childNodes].map(textOf).join("");
  return node.nodeName === "BDI" ? `\u2068${text}\u2069` : text;
}

const said = (element) =>
  textOf(element)
    .replace(/[ \t\r\n]+/g, " ")
    .trim();
const all = (parent, selector, read) => [...parent.querySelectorAll(selector)].map(read);

function personIn(guest) {
  const avatar = guest.querySelector(".avatar");
  return { name: said(guest), picture: avatar.dataset.picture, colour: getComputedStyle(avatar).backgroundColor };
}

function cardIn(card) {
  const { color, fontFamily } = getComputedStyle(card);
  return {
    rank: said(card.querySelector("b")),
    suit: said(card.querySelector("i")),
    colour: color,
    family: fontFamily,
  };
}

function awardIn(award) {
  return {
    emblem: award.querySelector(".emblem").dataset.picture,
    title: said(award.querySelector("h3")),
    figure: said(award.querySelector(".measure strong")),
    measure: said(award.querySelector(".measure small")),
    people: all(award, ".guest", personIn),
    hands: all(award, ".hand", (hand) => all(hand, ".card", cardIn)),
  };
}

// Those who tie stand on one step.
function stepsIn(story) {
  const steps = new Map();
  for (const row of story.querySelectorAll(".places li")) {
    const place = said(row.querySelector(".place"));
    if (!steps.has(place)) steps.set(place, { place, score: said(row.querySelector("strong")), people: [] });
    steps.get(place).people.push(personIn(row.querySelector(".guest")));
  }
  return [...steps.values()];
}

export function storyIn(story) {
  return {
    title: story.dataset.title,
    occasion: all(story, ".occasion > *", said).join("  ·  "),
    verdict: said(story.querySelector(".told")),
    steps: stepsIn(story),
    awards: all(story, ".award", awardIn),
    brand: said(document.querySelector(".brand")),
  };
}
