// What all charts share. Users' text reaches the document only as text nodes.

const INK = "#1f2933";
const MUTED = "#616e7c";
const GRID = "#e4e7eb";
const ORANGE = "#d55e00";
const FONT = '12px system-ui, "Segoe UI", Helvetica, Arial, sans-serif';

/** Makes an element. A child that is a string is text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

const indices = count => Array.from({ length: count }, (_, i) => i);

/** The value rounded, with an exponent only if it is tiny or huge. */
function figure(value, digits = 4) {
  const rounded = Number(value.toPrecision(digits));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e10);
  return isPlain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

const ruler = Object.assign(element("canvas").getContext("2d"), { font: FONT });

const widthOfLongest = texts => Math.ceil(Math.max(0, ...texts.map(text => ruler.measureText(text).width)));

/** The text on one line, cut with an ellipsis if it has more characters than fit. */
function shorten(text, most) {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.length > most ? characters.slice(0, most - 1).join("") + "…" : characters.join("");
}

/**
 * Takes values to a plot's coordinates and back. uPlot finds ticks only among numbers of ordinary size, so others are
 * drawn in a unit of their own.
 */
function inUnitsFor(size) {
  const isOrdinary = !(size > 0) || (size > 1e-6 && size < 1e12);
  const unit = isOrdinary ? 1 : 10 ** Math.floor(Math.log10(size));
  return { to: value => value / unit, from: place => place * unit };
}

/** uPlot's settings for an axis in the page's style. */
function axis(label, settings) {
  return {
    ...(label ? { label, labelFont: FONT, labelSize: 18 } : {}),
    font: FONT,
    stroke: MUTED,
    size: 24,
    gap: 6,
    grid: { stroke: GRID, width: 1 },
    ticks: { show: false },
    ...settings,
  };
}

/** The size of an upright axis that leaves room for its labels. */
const besideLabels = (_, labels) => widthOfLongest(labels ?? []) + 10;

/** Adds a plot to an element, and keeps it as wide as that. */
function addPlot(parent, options, data) {
  const settings = { width: parent.clientWidth, legend: { show: false }, ...options };
  const plot = new uPlot(settings, data, parent);
  plot.ctx.canvas.role = "img";
  plot.ctx.canvas.ariaLabel = parent.closest(".chart").querySelector("h3").textContent;
  new ResizeObserver(() => {
    if (parent.clientWidth !== plot.width) plot.setSize({ width: parent.clientWidth, height: plot.height });
  }).observe(parent);
  return plot;
}

/** A uPlot plugin that shows beside the cursor the lines of text that `describe` gives for the plot. */
function tooltip(describe) {
  const tip = element("div", { className: "tip", hidden: true });
  function setCursor(plot) {
    const { left, top } = plot.cursor;
    const lines = left >= 0 ? describe(plot) : [];
    const { clientWidth: width, clientHeight: height } = plot.over;
    tip.hidden = lines.length === 0;
    tip.replaceChildren(...lines.map(line => element("div", {}, line)));
    tip.style.left = `${left > width / 2 ? left - tip.offsetWidth - 12 : left + 12}px`;
    tip.style.top = `${top > height / 2 ? top - tip.offsetHeight - 12 : top + 12}px`;
  }
  return { hooks: { init: plot => plot.over.append(tip), setCursor } };
}

/** An entry of a legend. Its shape is a class of the style sheet. */
function legendEntry(name, color, shape) {
  const sample = element("i", { className: shape });
  sample.style.color = color;
  return element("span", {}, sample, name);
}
