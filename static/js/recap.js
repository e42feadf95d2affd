// Draws the chart from the table of figures, so that the two cannot differ.

const COLOURS = ["#f0c75e", "#7fc4ff", "#ff9a8f", "#8be0a8", "#d3a6ff", "#ffffff", "#ffa94d"];
const DASHES = [[], [10, 5], [2, 5]]; // so that colour is not all that tells two lines apart
const holder = document.getElementById("chart");
const [heading, ...rows] = [...document.getElementById("figures").rows].map((row) => [...row.cells]);
const columns = heading.map((_, index) => rows.map((row) => (row[index].dataset.value ? Number(row[index].dataset.value) : null)));
const size = () => ({ width: holder.clientWidth, height: 280 });
const axis = { stroke: "#b1c2b8", grid: { stroke: "#33473e", width: 1 }, ticks: { show: false } };
const latest = (column) => (_, value, __, index) => (index === null ? columns[column].at(-1) : value)?.toLocaleString() ?? "–";

const chart = new uPlot(
  {
    ...size(),
    scales: { x: { time: false } },
    cursor: { drag: { x: false } },
    axes: [{ ...axis, incrs: [1, 2, 5].flatMap((step) => [0, 1, 2, 3, 4, 5].map((power) => step * 10 ** power)).sort((a, b) => a - b) }, { ...axis, size: 58 }],
    legend: { markers: { dash: (_, index) => ["solid", "dashed", "dotted"][(index - 1) % DASHES.length] } },
    series: heading.map((cell, index) => ({
      label: cell.textContent,
      value: latest(index),
      stroke: COLOURS[(index - 1) % COLOURS.length],
      dash: DASHES[(index - 1) % DASHES.length]?.map((length) => length * devicePixelRatio),
      width: 2.5,
      points: { show: false },
    })),
  },
  columns,
  holder,
);
addEventListener("resize", () => chart.setSize(size()));
