// Text and shapes on a canvas. Places are given as if the page ran left to right, and mirrored where it doesn't.

const LINE_HEIGHT = 1.25;
const SMALLEST = 0.65;
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
// What a line may end after: a whole name, a word, or one letter of a script that has no spaces.
const UNBROKEN = new RegExp(
  `(?:[^\\s${UNSPACED}\\u2068]*\\u2068[^\\u2069]*\\u2069|[${UNSPACED}]|[^\\s${UNSPACED}\\u2068]+)(?: \\(\\d+\\))?[\\p{P}ー]*\\s*`,
  "gu",
);

export class Brush {
  constructor(canvas) {
    this.context = canvas.getContext("2d");
    this.width = canvas.width;
    this.mirrored = document.documentElement.dir === "rtl";
    this.context.lang = document.documentElement.lang;
    this.context.textBaseline = "middle";
  }

  across(x) {
    return this.mirrored ? this.width - x : x;
  }

  // One line, made smaller and then narrower if it must be. `y` is its middle.
  text(words, x, y, { size, family, colour, weight = 700, align = "center", room }) {
    const { context } = this;
    const sides = this.mirrored ? { start: "right", end: "left" } : { start: "left", end: "right" };
    context.font = `${weight} ${size}px ${family}`;
    const scale = room ? Math.min(1, room / context.measureText(words).width) : 1;
    context.font = `${weight} ${size * Math.max(scale, SMALLEST)}px ${family}`;
    context.fillStyle = colour;
    context.direction = this.mirrored ? "rtl" : "ltr";
    context.textAlign = sides[align] ?? align;
    context.fillText(words, this.across(x), y, room);
  }

  linesOf(words, { size, family, weight = 700, room }) {
    this.context.font = `${weight} ${size}px ${family}`;
    const lines = [];
    for (const piece of words.match(UNBROKEN) ?? []) {
      const fits = lines.length && this.context.measureText((lines.at(-1) + piece).trim()).width <= room;
      lines.push(fits ? lines.pop() + piece : piece);
    }
    return lines.map((line) => line.replace(/^[\s·]+|[\s·]+$/g, "")).filter(Boolean); // a dot only parts names on one line
  }

  // The least room in which the words take no more lines, so that the last is not left with one word.
  balanced(words, style) {
    const count = this.linesOf(words, style).length;
    let { room } = style;
    while (count > 1 && room > style.room / 2 && this.linesOf(words, { ...style, room: room - 20 }).length === count)
      room -= 20;
    return { ...style, room };
  }

  heightOf(words, style) {
    return this.linesOf(words, style).length * style.size * LINE_HEIGHT;
  }

  // Gives where it ends.
  paragraph(words, x, top, style) {
    const step = style.size * LINE_HEIGHT;
    const lines = this.linesOf(words, style);
    for (const [index, line] of lines.entries()) this.text(line, x, top + (index + 0.5) * step, style);
    return top + lines.length * step;
  }

  box(x, y, width, height, radius, { fill, stroke, thickness = 2 }) {
    const { context } = this;
    const left = Math.min(this.across(x), this.across(x + width));
    const [right, bottom] = [left + width, y + height];
    context.beginPath();
    context.moveTo(left + radius, y);
    context.arcTo(right, y, right, bottom, radius);
    context.arcTo(right, bottom, left, bottom, radius);
    context.arcTo(left, bottom, left, y, radius);
    context.arcTo(left, y, right, y, radius);
    context.closePath();
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: thickness });
    if (fill) context.fill();
    if (stroke) context.stroke();
  }

  fading(top, bottom, colours) {
    const gradient = this.context.createLinearGradient(0, top, 0, bottom);
    for (const [index, colour] of colours.entries()) gradient.addColorStop(index / (colours.length - 1), colour);
    return gradient;
  }
}
