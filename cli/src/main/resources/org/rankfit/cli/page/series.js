// Draws a TimeChart: the picked series within a window of time, above an overview of all of it.

/** The narrowest window, and the widest that a jump to one moment leaves, in steps. */
const [FEWEST_STEPS, STEPS_AROUND] = [4, 120];

/** A flagged value takes the cursor from so many pixels away, as many moments may share one. */
const PULL = 5;

async function drawSeries(chart, description) {
  const view = new SeriesView(chart, description, await Clock.read(description.clock));
  const follow = async address => {
    const [, place, moment] = (/^#series-(\d+)-at-(\d+)$/.exec(address) ?? []).map(Number);
    if (place < description.list.length && moment < view.clock.times.length) {
      await view.pick(place);
      view.visit(moment);
      view.stage.focus({ preventScroll: true });
      chart.scrollIntoView({ block: "center" });
    }
  };
  addEventListener("hashchange", () => follow(location.hash));
  // A second click on one link changes no hash.
  addEventListener("click", ({ target }) => target.hash === location.hash && follow(target.hash));
  await view.pick(description.first);
  await follow(location.hash);
}

class SeriesView {
  constructor(chart, { list, band }, clock) {
    Object.assign(this, { list, band, clock, window: { min: clock.start, max: clock.end } });
    [, ...this.parts] = chart.querySelectorAll("script");
    this.title = chart.querySelector("h3");
    this.facts = element("span", { className: "facts" });
    this.readout = element("div", { className: "readout", role: "status" });
    this.stage = element("div", { className: "stage", tabIndex: 0 });
    this.picker = new Picker(list, clock.times.length, place => this.pick(place));
    this.buttons = buttons(this);
    const overview = element("div", { className: "overview" });
    const head = element("div", { className: "head" }, element("div", {}, this.title, this.facts), this.buttons);
    const help = element("div", { className: "help" }, HELP);
    const view = element("div", { className: "view" }, head, this.readout, this.stage, overview, this.legend(), help);
    chart.append(this.picker.element, view);

    this.plot = this.addTimePlot(this.stage, 1, {
      height: 340,
      axes: [
        axis("", { size: 38 }),
        axis("", {
          size: (_, labels) => Math.max(besideLabels(_, labels), 44),
          values: (_, ticks) => ticks.map(tick => figure(this.trace?.units.from(tick) ?? tick, 12)),
        }),
      ],
      plugins: [clock.ticks(), { hooks: { setCursor: plot => this.hover(plot), draw: () => this.paintVisited() } }],
    });
    this.overview = this.addTimePlot(overview, 0.6, { height: 56, axes: [{ show: false }, { show: false }] });
    this.frame = this.overview.over.appendChild(element("div", { className: "frame" }));
    this.overview.over.onclick = ({ offsetX }) => this.centre(this.overview.posToVal(offsetX, "x"));
    chart.onkeydown = event => press(this, event);
    this.plot.over.addEventListener("wheel", event => wheel(this, event), { passive: false });
  }

  /** uPlot gives the axes, the cursor and the dragging, and a Painter the rest. */
  addTimePlot(parent, weight, options) {
    const { clock } = this;
    const setSelect = plot => {
      const { left, width } = plot.select;
      if (width > 0) this.show(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
      plot.setSelect({ width: 0, height: 0 }, false);
    };
    const plot = addPlot(
      parent,
      {
        padding: [7, 4, 0, 0],
        tzDate: seconds => uPlot.tzDate(new Date(1000 * seconds), "Etc/UTC"),
        scales: { x: { time: clock.areDates }, y: { auto: false, min: 0, max: 1 } },
        series: [{}, { paths: () => null, points: { show: false } }],
        cursor: {
          y: false,
          points: { show: false },
          drag: { setScale: false, dist: 4 },
          bind: { dblclick: () => null },
        },
        hooks: {
          setSelect: [setSelect],
          draw: [drawn => this.trace && new Painter(drawn, this.trace, weight).paint()],
        },
        ...options,
      },
      [
        [clock.start, clock.end],
        [0, 1],
      ],
    );
    plot.over.ondblclick = () => this.show(clock.start, clock.end);
    return plot;
  }

  legend() {
    return element(
      "div",
      { className: "legend" },
      legendEntry("measured", COLORS.measured, "line"),
      legendEntry("filled", COLORS.filled, "line"),
      legendEntry(`${this.band} band`, COLORS.band, ""),
      legendEntry("flagged (▲ if off the scale)", COLORS.flagged, "dot"),
      this.clock.holes.length ? legendEntry("not in the file", COLORS.hole, "line") : "",
    );
  }

  /** The window stays, so that one event can be followed from series to series. */
  async pick(place) {
    this.picker.mark(place);
    this.wanted = place;
    const trace = await Trace.read(this.clock, JSON.parse(this.parts[place].textContent));
    // A later pick may have been read sooner.
    if (this.wanted !== place) return;
    this.trace = trace;
    const { name, gaps, flagged } = this.list[place];
    this.title.textContent = this.plot.ctx.canvas.ariaLabel = name;
    this.facts.textContent = [
      counted(trace.values.length - gaps, "value"),
      counted(gaps, "fill"),
      `${flagged.toLocaleString("en")} flagged`,
      ...(trace.roundedTo ? [`rounded here to ${figure(trace.roundedTo)}`] : []),
    ].join(" · ");
    for (const button of this.buttons.querySelectorAll("button")) button.disabled = trace[button.name]?.length === 0;
    this.setScales(this.overview, { min: this.clock.start, max: this.clock.end });
    this.show(this.window.min, this.window.max);
  }

  /** Moves the window to two times, or as near as the series' ends allow. */
  show(from, to) {
    const { start, end, step } = this.clock;
    const width = Math.min(Math.max(to - from, FEWEST_STEPS * step), end - start);
    const min = clamp((from + to - width) / 2, start, end - width);
    this.window = { min, max: min + width };
    if (!this.isInWindow(this.visited)) this.visited = undefined;
    this.setScales(this.plot, this.window);
    this.frame.style.left = `${(100 * (min - start)) / (end - start)}%`;
    this.frame.style.width = `${(100 * width) / (end - start)}%`;
    this.tell(this.visited);
  }

  setScales(plot, window) {
    plot.batch(() => {
      plot.setScale("x", window);
      plot.setScale("y", this.trace.range(window.min, window.max));
    });
  }

  get width() {
    return this.window.max - this.window.min;
  }

  isInWindow(moment) {
    return this.clock.times[moment] >= this.window.min && this.clock.times[moment] <= this.window.max;
  }

  centre(time, width = this.width) {
    this.show(time - width / 2, time + width / 2);
  }

  pan(share) {
    this.show(this.window.min + share * this.width, this.window.max + share * this.width);
  }

  /** Widens the window by a factor, and leaves one time in its place. */
  zoom(factor, time = this.clock.times[this.visited] ?? this.window.min + this.width / 2) {
    const width = clamp(factor * this.width, FEWEST_STEPS * this.clock.step, this.clock.end - this.clock.start);
    const min = time - ((time - this.window.min) * width) / this.width;
    this.show(min, min + width);
  }

  visit(moment) {
    this.visited = moment;
    this.centre(this.clock.times[moment], Math.min(this.width, STEPS_AROUND * this.clock.step));
  }

  /** Visits the next of a trace's moments of one kind, or the one before. After the last comes the first. */
  seek(kind, direction) {
    const moments = direction > 0 ? this.trace[kind] : [...this.trace[kind]].reverse();
    const here = this.visited ?? this.clock.from(direction > 0 ? this.window.min : this.window.max) - direction;
    const next = moments.find(moment => direction * (moment - here) > 0) ?? moments[0];
    if (next !== undefined) this.visit(next);
  }

  hover(plot) {
    if (!this.trace) return;
    const { left } = plot.cursor;
    if (left < 0) return this.tell(this.visited);
    const distance = moment => Math.abs(plot.valToPos(this.clock.times[moment], "x") - left);
    const pulling = this.trace.flagged
      .filter(moment => distance(moment) <= PULL)
      .sort((a, b) => distance(a) - distance(b));
    this.tell(pulling[0] ?? this.clock.nearest(plot.posToVal(left, "x")));
  }

  /** Says what a moment holds, or without one, which moments the window has. */
  tell(moment) {
    const { labels, times } = this.clock;
    const last = this.clock.from(this.window.max);
    const ends = [this.clock.from(this.window.min), times[last] > this.window.max ? last - 1 : last];
    this.readout.replaceChildren(
      ...(moment === undefined
        ? [
            ends
              .sort((a, b) => a - b)
              .map(end => labels[end])
              .join(" to "),
          ]
        : [element("b", {}, labels[moment]), " ", this.trace.describe(moment, this.band)]),
    );
  }

  paintVisited() {
    if (this.visited === undefined) return;
    const { ctx, bbox } = this.plot;
    ctx.save();
    ctx.fillStyle = "#1f293318";
    const x = this.plot.valToPos(this.clock.times[this.visited], "x", true);
    ctx.fillRect(x - 5 * uPlot.pxRatio, bbox.top, 10 * uPlot.pxRatio, bbox.height);
    ctx.restore();
  }
}
