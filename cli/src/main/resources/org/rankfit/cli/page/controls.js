// The buttons, keys and wheel that steer a SeriesView.

const HELP = "Drag to zoom, double-click for all. Keys: ↑ ↓ series, ← → time, + − zoom, F next flagged, G next gap.";

/** A button that seeks is named for the moments of a Trace that it visits. */
function buttons(view) {
  const button = (text, title, onclick, name = "") =>
    element("button", { title, ariaLabel: title, onclick, name }, text);
  const group = (...parts) => element("span", {}, ...parts);
  const seek = (kind, noun) => [
    button("‹", `Previous ${noun}`, () => view.seek(kind, -1), kind),
    button("›", `Next ${noun}`, () => view.seek(kind, 1), kind),
  ];
  return element(
    "div",
    { className: "buttons" },
    group("Flagged", ...seek("flagged", "flagged value")),
    group("Gap", ...seek("gapStarts", "gap")),
    group(
      "Zoom",
      button("+", "Zoom in", () => view.zoom(1 / 2)),
      button("−", "Zoom out", () => view.zoom(2)),
      button("All", "Show all", () => view.zoom(Infinity)),
    ),
  );
}

function press(view, event) {
  const direction = event.shiftKey ? -1 : 1;
  const action = {
    arrowleft: () => view.pan(-1 / 4),
    arrowright: () => view.pan(1 / 4),
    "+": () => view.zoom(1 / 2),
    "=": () => view.zoom(1 / 2),
    "-": () => view.zoom(2),
    0: () => view.zoom(Infinity),
    f: () => view.seek("flagged", direction),
    g: () => view.seek("gapStarts", direction),
  }[event.key.toLowerCase()];
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === view.picker.order) return;
  const isTyping = event.target === view.picker.search;
  if (isTyping && event.key === "Enter") return view.stage.focus();
  if (isTyping || !action) return view.picker.move(event);
  event.preventDefault();
  action();
}

/** A plain wheel scrolls the page. A pinch on a touchpad comes as a wheel with Ctrl. */
function wheel(view, event) {
  const zooms = event.ctrlKey || event.metaKey;
  if (!zooms && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
  event.preventDefault();
  if (zooms) view.zoom(2 ** clamp(event.deltaY / 50, -1, 1), view.plot.posToVal(event.offsetX, "x"));
  else view.pan(event.deltaX / view.plot.over.clientWidth);
}
