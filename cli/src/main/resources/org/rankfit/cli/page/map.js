// Draws a HeatMap.

const RAMPS = {
  // Viridis, by van der Walt and Smith (CC0).
  sequential: ["#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30", "#fde725"],
  // Cynthia Brewer's red and blue, from ColorBrewer.
  diverging: ["#2166ac", "#67a9cf", "#d1e5f0", "#f7f7f7", "#fddbc7", "#ef8a62", "#b2182b"],
};
const NOT_MEASURED = [0xc4, 0xc9, 0xcf, 0xff];

async function drawMap(chart, { rows, cols, notable, key, values: packed }) {
  const [values] = await unpack(packed);
  const colorOf = colorScale(key);
  const picture = element("canvas", { width: cols.count, height: rows.count });
  const pixels = new ImageData(cols.count, rows.count);
  values.forEach((value, cell) => pixels.data.set(colorOf(value), 4 * cell));
  picture.getContext("2d").putImageData(pixels, 0, 0);

  const ramp = element("i", { className: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${RAMPS[key.ramp]})`;
  const ends = [key.min, key.max].map(end => (end === null ? "" : figure(end, 3)));
  chart.append(element("div", { className: "legend" }, element("span", {}, ends[0], ramp, ends[1]), key.title));

  const height = clamp(40 * rows.count, 120, 340);
  const labelled = labelledRows(rows.labels.length, notable, height);
  const short = label => shorten(label, 18);
  const rowLabels = labelled.map(row => short(rows.labels[row]));
  const colLabels = cols.labels.map(short);
  const labels = (names, lines) => ({
    splits: plot => lines(plot).map(line => line + 0.5),
    values: (_, ticks) => ticks.map(tick => short(names[tick - 0.5])),
    grid: { show: false },
    space: 0,
  });
  const labelledCols = plot => {
    const room = ((widthOfLongest(colLabels) + 12) * cols.count * uPlot.pxRatio) / plot.bbox.width;
    const stride = Math.ceil(room);
    return indices(colLabels.length).filter(col => col % stride === Math.min((stride - 1) >> 1, (cols.count - 1) >> 1));
  };
  addPlot(
    chart,
    {
      height: height + (cols.title ? 50 : 32),
      padding: [8, 12, 0, 0],
      scales: { x: { time: false, range: () => [0, cols.count] }, y: { dir: -1, range: () => [0, rows.count] } },
      axes: [
        axis(
          cols.title,
          labels(cols.labels, plot => labelledCols(plot).filter(col => fitsBelow(plot, col, colLabels))),
        ),
        // An axis has one colour, so the notable rows have their own, which takes no room.
        axis("", {
          ...labels(rows.labels, () => labelled.filter(row => notable.includes(row))),
          size: 0,
          stroke: ORANGE,
        }),
        axis(rows.title, {
          ...labels(rows.labels, () => labelled.filter(row => !notable.includes(row))),
          scale: "y",
          side: 3,
          size: besideLabels(null, rowLabels),
        }),
      ],
      series: [{}, { paths: () => null, points: { show: false } }],
      cursor: { points: { show: false }, drag: { x: false } },
      hooks: { draw: [plot => drawCells(plot, picture, values, colorOf)] },
      plugins: [
        tooltip(plot => {
          const row = clamp(Math.floor(plot.posToVal(plot.cursor.top, "y")), 0, rows.count - 1);
          const col = clamp(Math.floor(plot.posToVal(plot.cursor.left, "x")), 0, cols.count - 1);
          const value = values[row * cols.count + col];
          return [
            rows.labels[row] ?? "",
            cols.labels[col] ?? "",
            Number.isNaN(value) ? "not measured" : `${key.title}: ${figure(value)}`,
          ];
        }),
      ],
    },
    [
      [0, cols.count],
      [0, rows.count],
    ],
  );
}

/** Returns what gives a value its red, green, blue and opacity. */
function colorScale({ ramp, min, max }) {
  const SHADES = 255;
  const pen = element("canvas", { width: SHADES, height: 1 }).getContext("2d");
  pen.fillStyle = pen.createLinearGradient(0, 0, SHADES, 0);
  RAMPS[ramp].forEach((color, stop, all) => pen.fillStyle.addColorStop(stop / (all.length - 1), color));
  pen.fillRect(0, 0, SHADES, 1);
  const shades = pen.getImageData(0, 0, SHADES, 1).data;
  return value => {
    // Halves cannot overflow.
    const fraction = max > min ? (value / 2 - min / 2) / (max / 2 - min / 2) : 0.5;
    const shade = Math.round(clamp(fraction, 0, 1) * (SHADES - 1));
    return Number.isNaN(value) ? NOT_MEASURED : shades.subarray(4 * shade, 4 * shade + 4);
  };
}

/** The rows whose labels fit, the notable ones first. */
function labelledRows(count, notable, height) {
  const stride = Math.ceil((count * 15) / height);
  const taken = [];
  for (const row of [...notable, ...indices(count)]) {
    if (taken.every(other => Math.abs(other - row) >= stride)) taken.push(row);
  }
  return taken.sort((a, b) => a - b);
}

function fitsBelow(plot, col, labels) {
  return plot.valToPos(col + 0.5, "x", true) / uPlot.pxRatio + widthOfLongest([labels[col]]) / 2 <= plot.width;
}

/** Stretches the picture over the plot, and writes the values into cells that have room for them. */
function drawCells({ ctx, bbox }, picture, values, colorOf) {
  const [width, height] = [bbox.width / picture.width, bbox.height / picture.height];
  ctx.save();
  // In a narrow window a cell may be less than a pixel. It is then blended with its neighbours, and not dropped.
  ctx.imageSmoothingEnabled = width < 1;
  ctx.drawImage(picture, bbox.left, bbox.top, bbox.width, bbox.height);
  if (width > 36 * uPlot.pxRatio && height > 18 * uPlot.pxRatio) {
    Object.assign(ctx, { textAlign: "center", textBaseline: "middle" });
    values.forEach((value, cell) => {
      const [red, green, blue] = colorOf(value);
      // The luma of Rec. 601.
      ctx.fillStyle = 0.299 * red + 0.587 * green + 0.114 * blue < 140 ? "#fff" : INK;
      const [row, col] = [Math.floor(cell / picture.width), cell % picture.width];
      const text = Number.isNaN(value) ? "" : figure(value, 2);
      ctx.fillText(text, bbox.left + (col + 0.5) * width, bbox.top + (row + 0.5) * height, width - 2);
    });
  }
  ctx.restore();
}
