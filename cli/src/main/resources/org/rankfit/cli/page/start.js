// Draws each chart from its description. One that fails leaves the others standing.

const DRAWINGS = { lines: drawLines, map: drawMap, series: drawSeries };

document.querySelectorAll("[data-kind]").forEach(async chart => {
  await DRAWINGS[chart.dataset.kind](chart, JSON.parse(chart.querySelector("script").textContent));
  chart.dataset.drawn = "";
});
