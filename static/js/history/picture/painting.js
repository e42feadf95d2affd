// The picture of a night: its name and verdict, the podium, and the awards. It grows to hold every name.
import { Brush } from "./brush.js";

const WIDTH = 1080;
const MARGIN = 70;
const ROOM = WIDTH - 2 * MARGIN;
const MIDDLE = WIDTH / 2;
const EMOJI = '"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif';
const STEP_WIDTH = 300;
const AVATARS_PER_STEP = 3;
const STEPS = {
  1: { height: 190, colours: ["#ffe39a", "#f0c75e", "#c8952e"] },
  2: { height: 155, colours: ["#f4f6f7", "#cfd6da", "#98a3aa"] },
  3: { height: 130, colours: ["#f0c29a", "#d2935a", "#a8693a"] },
};
const CARD = { width: 62, height: 86, gap: 6 };

const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const sans = (size, colour, more) => ({ size, family: token("sans"), colour: token(colour), ...more });
const serif = (size, colour, more) => ({ ...sans(size, colour, more), family: token("serif") });
const emoji = (size) => ({ size, family: EMOJI, colour: token("ink"), weight: 400 });
const namesOf = (people) => people.map(({ name }) => name).join(" · ");

export function pictureOf(story) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: 1 });
  canvas.height = Math.ceil(paintStory(new Brush(canvas), story)); // this first time only measures
  const brush = new Brush(canvas);
  paintFelt(brush, canvas.height);
  paintStory(brush, story);
  return canvas;
}

function paintFelt(brush, height) {
  const light = brush.context.createRadialGradient(MIDDLE, height / 3, 0, MIDDLE, height / 3, height * 0.8);
  light.addColorStop(0, token("felt-light"));
  light.addColorStop(0.5, token("felt"));
  light.addColorStop(1, token("felt-dark"));
  brush.box(0, 0, WIDTH, height, 0, { fill: light });
  brush.box(22, 22, WIDTH - 44, height - 44, 36, { stroke: token("gold"), thickness: 4 });
  brush.box(34, 34, WIDTH - 68, height - 68, 26, { stroke: token("gold-dark"), thickness: 1.5 });
}

// Gives the height that it took.
function paintStory(brush, story) {
  let y = brush.paragraph(story.title, MIDDLE, 76, serif(68, "text", { room: ROOM }));
  y = brush.paragraph(story.occasion, MIDDLE, y + 6, sans(28, "muted", { weight: 500, room: ROOM }));
  y = brush.paragraph(
    story.verdict,
    MIDDLE,
    y + 26,
    brush.balanced(story.verdict, serif(44, "gold-light", { room: ROOM })),
  );
  y = paintPodium(brush, story.steps, y + 36) + 20;
  for (const award of story.awards) y = paintAward(brush, award, y + 14);
  brush.text(story.brand, MIDDLE, y + 52, serif(30, "gold"));
  return y + 124;
}

function paintPodium(brush, steps, top) {
  if (!steps.length) return top;
  const styleOf = ({ people }) => sans(people.length > 2 ? 28 : 38, "text", { room: STEP_WIDTH - 16 });
  const namesHeight = (step) => brush.heightOf(namesOf(step.people), styleOf(step));
  const floor = top + Math.max(...steps.map((step) => 124 + namesHeight(step) + STEPS[step.place].height));
  const inOrder = [steps[1], steps[0], steps[2]].filter(Boolean);
  for (const [index, step] of inOrder.entries()) {
    const x = MIDDLE + (index - (inOrder.length - 1) / 2) * (STEP_WIDTH + 10);
    const { height, colours } = STEPS[step.place];
    const stepTop = floor - height;
    const namesTop = stepTop - 12 - namesHeight(step);
    brush.box(x - STEP_WIDTH / 2, stepTop, STEP_WIDTH, height, 16, { fill: brush.fading(stepTop, floor, colours) });
    brush.text(step.place, x, stepTop + height / 2 - 22, sans(height * 0.42, "ink", { weight: 800 }));
    brush.text(step.score, x, floor - 32, sans(34, "ink", { room: STEP_WIDTH - 24 }));
    brush.paragraph(namesOf(step.people), x, namesTop, styleOf(step));
    paintAvatars(brush, step.people.slice(0, AVATARS_PER_STEP), x, namesTop - 60);
  }
  return floor;
}

function paintAvatars(brush, people, middle, y) {
  for (const [index, { colour, picture }] of people.entries()) {
    const x = middle + (index - (people.length - 1) / 2) * 92;
    brush.box(x - 50, y - 50, 100, 100, 50, { fill: colour, stroke: token("gold-light"), thickness: 4 });
    brush.text(picture, x, y + 4, emoji(58));
  }
}

function paintAward(brush, award, top) {
  const left = MARGIN + 116;
  const right = WIDTH - MARGIN - 28;
  const names = namesOf(award.people);
  const style = sans(award.people.length > 3 ? 28 : 40, "text", { align: "start", room: right - left - 230 });
  const namesEnd = 52 + brush.heightOf(names, style);
  const height = Math.max(namesEnd, 102) + 16 + (award.hands.length ? CARD.height + 10 : 0);
  const middle = top + height / 2;
  brush.box(MARGIN, top, ROOM, height, 20, { fill: "rgb(0 0 0 / 0.35)", stroke: "rgb(240 199 94 / 0.3)" });
  brush.text(award.emblem, MARGIN + 60, middle + 4, emoji(60));
  brush.text(award.title, left, top + 34, sans(27, "gold", { align: "start", room: style.room }));
  brush.paragraph(names, left, top + 52, style);
  brush.text(award.figure, right, middle - 14, sans(46, "text", { align: "end", room: 200 }));
  brush.text(award.measure, right, middle + 28, sans(21, "muted", { align: "end", weight: 500, room: 210 }));
  paintHands(brush, award.hands, left, top + namesEnd + 8, style.room);
  return top + height;
}

function paintHands(brush, hands, left, top, room) {
  const slots = hands.flatMap((cards) => [null, ...(brush.mirrored ? [...cards].reverse() : cards)]).slice(1);
  const pitch = Math.min(CARD.width + CARD.gap, room / slots.length);
  const width = pitch * (CARD.width / (CARD.width + CARD.gap));
  for (const [index, card] of slots.entries()) {
    if (!card) continue;
    const x = left + index * pitch;
    const style = { size: 36, family: card.family, colour: card.colour, room: width - 4 };
    brush.box(x, top, width, CARD.height, Math.min(8, width / 4), { fill: token("paper") });
    brush.text(card.rank, x + width / 2, top + 26, style);
    brush.text(card.suit, x + width / 2, top + 62, style);
  }
}
