// Draws a LineChart.

function drawLines(chart, { x, y, series }) {
  const across = lineAxis(
    x,
    series.flatMap(line => line.x),
  );
  const up = lineAxis(
    y,
    series.flatMap(line => [...line.y, ...line.y.map((value, i) => value + line.errors[i])]),
  );
  const shown = series.map(line => ({
    ...line,
    points: line.x.map((_, i) => ({ x: across.place(line.x[i]), y: up.place(line.y[i]), i })),
  }));
  const named = shown.filter(line => line.name);
  const shape = line => (line.dashed ? "dashes" : line.joined ? "line" : "dot");
  chart.append(
    element("div", { className: "legend" }, ...named.map(line => legendEntry(line.name, line.color, shape(line)))),
  );

  // uPlot's second mode gives each series its own x.
  addPlot(
    chart,
    {
      mode: 2,
      height: 300,
      padding: [10, 24, 0, 0],
      scales: { x: across.scale, y: up.scale },
      axes: [axis(x.label, { ...across.ticks, space: 64 }), axis(y.label, { ...up.ticks, size: besideLabels })],
      series: [
        {},
        ...shown.map(line => ({
          facets: [
            { scale: "x", auto: true },
            { scale: "y", auto: true },
          ],
          stroke: line.color,
          fill: line.color,
          width: 1.8,
          dash: line.dashed ? [6 * uPlot.pxRatio, 4 * uPlot.pxRatio] : [],
          paths: plot => linePaths(plot, line, up),
        })),
      ],
      cursor: { x: false, y: false, points: { show: false }, drag: { x: false, y: false } },
      plugins: [tooltip(plot => nearestPoint(plot, shown, x, y))],
    },
    [null, ...shown.map(line => [line.points.map(point => point.x), line.points.map(point => point.y)])],
  );
}

/** An Axis with its values: where a value lies, or null if nowhere, and uPlot's scale and ticks. */
function lineAxis({ kind }, values) {
  const shows = value => Number.isFinite(value) && (kind !== "log" || value > 0);
  const all = values.filter(shows);
  const { to, from } =
    kind === "log"
      ? { to: Math.log10, from: place => 10 ** place }
      : inUnitsFor(all.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
  const places = all.length ? all.map(to) : [0];
  const low = places.reduce((a, b) => Math.min(a, b));
  const high = places.reduce((a, b) => Math.max(a, b));
  const margin = high - low > 1e-9 * Math.abs(high) ? (high - low) / 40 : 1;
  const range =
    kind === "linear"
      ? uPlot.rangeNum(low - margin, high + margin, 0, true)
      : [kind === "from_zero" ? 0 : low - margin, high + margin];
  return {
    place: value => (shows(value) ? to(value) : null),
    scale: { time: false, range: () => range },
    ticks: {
      values: (_, ticks) => ticks.map(tick => figure(from(tick), 12)),
      ...(kind === "whole" ? { incrs: indices(12).flatMap(power => [1, 2, 5].map(step => step * 10 ** power)) } : {}),
      ...(kind === "log" ? { splits: () => logTicks(...range) } : {}),
    },
  };
}

/** The logs of round numbers between two logs: the finest set of them that has room for its labels. */
function logTicks(low, high) {
  const MOST = 8;
  const decades = indices(Math.ceil(high) - Math.floor(low) + 1).map(i => Math.floor(low) + i);
  const within = mantissas =>
    decades
      .flatMap(decade => mantissas.map(mantissa => decade + Math.log10(mantissa)))
      .filter(tick => tick >= low && tick <= high);
  const stride = Math.ceil((high - low) / MOST);
  const sets = [indices(90).map(i => 1 + i / 10), [1, 1.5, 2, 3, 4, 5, 6, 8], [1, 2, 5]].map(within);
  return sets.find(ticks => ticks.length <= MOST) ?? within([1]).filter(decade => decade % stride === 0);
}

function linePaths(plot, line, up) {
  const [stroke, fill] = [new Path2D(), new Path2D()];
  const shows = point => point !== undefined && point.x !== null && point.y !== null;
  const height = place => plot.valToPos(place ?? plot.scales.y.min, "y", true);
  const radius = (line.points.length > 200 ? 1.5 : 2.8) * uPlot.pxRatio;
  for (const { x, y, i } of line.points.filter(shows)) {
    const [left, top] = [plot.valToPos(x, "x", true), height(y)];
    const follows = line.joined && shows(line.points[i - 1]);
    stroke[follows ? "lineTo" : "moveTo"](left, top);
    if (line.marked || !(follows || shows(line.points[i + 1]))) {
      fill.moveTo(left, top);
      fill.arc(left, top, radius, 0, 2 * Math.PI);
    }
    if (line.errors[i] > 0) {
      const [below, above] = [-1, 1].map(sign => height(up.place(line.y[i] + sign * line.errors[i])));
      fill.rect(left - uPlot.pxRatio / 2, above, uPlot.pxRatio, below - above);
    }
  }
  return { stroke, fill };
}

/** Describes the point under the cursor, if there is one. */
function nearestPoint(plot, series, xAxis, yAxis) {
  let [least, lines] = [20, []];
  for (const line of series) {
    for (const { x, y, i } of line.points.filter(point => point.x !== null && point.y !== null)) {
      const distance = Math.hypot(plot.valToPos(x, "x") - plot.cursor.left, plot.valToPos(y, "y") - plot.cursor.top);
      if (distance < least) {
        least = distance;
        lines = [line.name, `${xAxis.label}: ${figure(line.x[i], 6)}`, `${yAxis.label}: ${figure(line.y[i])}`];
      }
    }
  }
  return lines;
}
