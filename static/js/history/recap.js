// Draws the chart from the table of figures, so that the two cannot differ.

const HEIGHT = 260;
const DASHES = [
  { style: "solid", lengths: [] },
  { style: "dashed", lengths: [10, 5] },
  { style: "dotted", lengths: [2, 5] },
];
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));

const holder = document.getElementById("chart");
const [heading, ...rows] = [...document.getElementById("figures").rows].map((row) => [...row.cells]);
const figureIn = (cell) => (cell.dataset.value ? Number(cell.dataset.value) : null);
const columns = heading.map((_, index) => rows.map((row) => figureIn(row[index])));

const pageStyle = getComputedStyle(document.documentElement);
const token = (name) => pageStyle.getPropertyValue(`--${name}`).trim();
const numbers = (options) =>
  new Intl.NumberFormat(document.documentElement.lang, { numberingSystem: "latn", ...options });
const size = () => ({ width: holder.clientWidth, height: HEIGHT });

// The legend shows the figures under the pointer, or else the last.
const shownIn = (column) => (_chart, _value, _series, row) => rows[row ?? rows.length - 1][column].textContent;

// Guests who never sat together can have one colour, and then their lines differ by dashes.
function dashOf(column) {
  const earlier = heading.slice(1, column).filter((cell) => cell.dataset.colour === heading[column].dataset.colour);
  return DASHES[earlier.length % DASHES.length];
}

function lineOf(cell, column) {
  if (column === 0) return { label: cell.textContent, value: shownIn(column) };
  return {
    label: cell.firstElementChild.cloneNode(true),
    value: shownIn(column),
    stroke: token(`guest-${cell.dataset.colour}`),
    dash: dashOf(column).lengths.map((length) => length * devicePixelRatio),
    width: 2.5,
    points: { show: false },
  };
}

function axisOf(format, more) {
  return {
    stroke: token("muted"),
    font: `12px ${token("sans")}`,
    grid: { stroke: token("line"), width: 1 },
    ticks: { show: false },
    incrs: WHOLE_STEPS,
    values: (_chart, marks) => marks.map((mark) => format.format(mark)),
    ...more,
  };
}

const amounts = numbers({ signDisplay: "exceptZero", notation: "compact", maximumSignificantDigits: 3 });
const chart = new uPlot(
  {
    ...size(),
    scales: { x: { time: false } },
    cursor: { drag: { x: false } },
    axes: [axisOf(numbers({}), { size: 30 }), axisOf(amounts, { size: 52 })],
    legend: { markers: { dash: (_chart, column) => dashOf(column).style } },
    series: heading.map(lineOf),
  },
  columns,
  holder,
);
addEventListener("resize", () => chart.setSize(size()));
