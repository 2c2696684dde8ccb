// Paints a Trace. uPlot's own lines cut out whole pixels at each gap, and with them the values beside it, so these keep
// the extremes of each column of pixels.

const COLORS = { measured: "#0072b2", filled: "#dd8a00", band: "#f8dfae", flagged: "#c1121f", hole: "#b8c1cb" };

/** The height of the strip that marks the gaps. */
const STRIP = 7;

/** Paints a trace on a plot, once. Lengths are in the canvas's pixels. */
class Painter {
  /** `weight` scales the lines and the markers. */
  constructor(plot, trace, weight) {
    Object.assign(this, {
      plot,
      trace,
      ctx: plot.ctx,
      box: plot.bbox,
      clock: trace.clock,
      pen: weight * uPlot.pxRatio,
    });
    [this.first, this.last] = this.clock.around(plot.scales.x.min, plot.scales.x.max);
    this.stepWidth = (this.clock.step * this.box.width) / (plot.scales.x.max - plot.scales.x.min);
    this.foot = this.box.top + this.box.height - STRIP * this.pen;
  }

  paint() {
    const { ctx, box, trace } = this;
    ctx.save();
    ctx.beginPath();
    ctx.rect(box.left, box.top, box.width, box.height);
    ctx.clip();
    this.band();
    this.bridges();
    // A fill's line starts and ends at the values beside it.
    const isFill = moment => Number.isFinite(trace.fill[moment]);
    const beside = moment => isFill(moment - 1) || isFill(moment) || isFill(moment + 1);
    this.line(moment => (beside(moment) ? trace.course[moment] : NaN), COLORS.filled);
    this.dots(trace.fill, COLORS.filled);
    this.line(moment => trace.sound[moment], COLORS.measured);
    this.dots(trace.sound, COLORS.measured);
    this.strip();
    const flagged = trace.flaggedWithin(this.first, this.last);
    // Many markers shrink, down to half their size, so that the series shows between them.
    const boldness = clamp(box.width / (20 * uPlot.pxRatio * flagged.length), 0.5, 1);
    flagged.forEach(moment => this.flag(moment, boldness * this.pen));
    ctx.restore();
  }

  /** The middle of a pixel, where a thin upright line has its full colour. */
  x(moment) {
    return Math.floor(this.plot.valToPos(this.clock.times[moment], "x", true)) + 0.5;
  }

  y(value) {
    return clamp(this.plot.valToPos(this.trace.units.to(value), "y", true), this.box.top, this.foot);
  }

  /** Returns runs of columns of pixels, each with the first, least, greatest and last of its values. NaN ends a run. */
  runs(valueAt) {
    const runs = [];
    let [column, broken] = [null, true];
    for (let moment = this.first; moment <= this.last; moment++) {
      const value = valueAt(moment);
      if (!Number.isNaN(value)) {
        const x = this.x(moment);
        if (column?.x !== x) {
          if (broken) runs.push([]);
          runs.at(-1).push((column = { x, first: value, min: value, max: value }));
        }
        column.min = Math.min(column.min, value);
        column.max = Math.max(column.max, value);
        column.last = value;
      }
      broken = Number.isNaN(value) || this.clock.hasHoleAfter(moment);
    }
    return runs;
  }

  /** A canvas strokes many short paths far sooner than one that crosses itself. */
  line(valueAt, color) {
    const { ctx } = this;
    const width = (this.stepWidth < this.pen ? 1 : 1.5) * this.pen;
    Object.assign(ctx, { strokeStyle: color, fillStyle: color, lineWidth: width });
    for (const run of this.runs(valueAt)) {
      run.forEach(({ x, first, min, max }, i) => {
        if (i > 0) this.segment(run[i - 1].x, this.y(run[i - 1].last), x, this.y(first));
        // A value between two gaps is a dot.
        const side = Math.max(run.length === 1 && min === max ? 2 * width : width, 1);
        ctx.fillRect(x - side / 2, this.y(max) - side / 2, side, this.y(min) - this.y(max) + side);
      });
    }
  }

  segment(fromX, fromY, toX, toY) {
    this.ctx.beginPath();
    this.ctx.moveTo(fromX, fromY);
    this.ctx.lineTo(toX, toY);
    this.ctx.stroke();
  }

  /** Each value gets a dot once there is room between them. */
  dots(values, color) {
    this.ctx.fillStyle = color;
    for (let moment = this.first; this.stepWidth > 6 * uPlot.pxRatio && moment <= this.last; moment++) {
      if (!Number.isNaN(values[moment])) this.disc(this.x(moment), this.y(values[moment]), 2.2 * this.pen);
    }
  }

  /** It reaches half a step beyond its first and last fill, so that a single gap has a band too. */
  band() {
    const { ctx, trace } = this;
    const reach = Math.max(this.stepWidth, uPlot.pxRatio) / 2;
    const edge = (run, end) => [
      [run[0].x - reach, run[0][end]],
      ...run.map(column => [column.x, column[end]]),
      [run.at(-1).x + reach, run.at(-1)[end]],
    ];
    const lows = this.runs(moment => trace.lower[moment]);
    ctx.fillStyle = COLORS.band;
    this.runs(moment => trace.upper[moment]).forEach((highs, run) => {
      ctx.beginPath();
      [...edge(highs, "max"), ...edge(lows[run], "min").reverse()].forEach(([x, value]) =>
        ctx.lineTo(x, this.y(value)),
      );
      ctx.fill();
    });
  }

  /** Where the file has no line, there is no cell to fill. A grey line leads the eye across. */
  bridges() {
    const end = moment => [this.x(moment), this.y(this.trace.course[moment])];
    Object.assign(this.ctx, { strokeStyle: COLORS.hole, lineWidth: this.pen });
    this.holes().forEach(moment => this.segment(...end(moment), ...end(moment + 1)));
  }

  holes() {
    return this.clock.holes.filter(moment => moment >= this.first && moment < this.last);
  }

  /** A column of pixels is the darker the more of its moments are gaps, and shows even one. */
  strip() {
    const { ctx, stepWidth } = this;
    const mark = (from, to) => {
      const width = Math.max(to - from, uPlot.pxRatio);
      ctx.fillRect(Math.round((from + to - width) / 2), this.foot, Math.ceil(width), STRIP * this.pen);
    };
    ctx.fillStyle = COLORS.hole;
    this.holes().forEach(moment => mark(this.x(moment) + stepWidth / 2, this.x(moment + 1) - stepWidth / 2));
    const gaps = new Map();
    for (let moment = this.first; moment <= this.last; moment++) {
      if (this.trace.isGap(moment)) gaps.set(this.x(moment), (gaps.get(this.x(moment)) ?? 0) + 1);
    }
    ctx.fillStyle = COLORS.filled;
    gaps.forEach((count, x) => {
      ctx.globalAlpha = clamp(count * stepWidth, 0.4, 1);
      mark(x - stepWidth / 2, x + stepWidth / 2);
    });
    ctx.globalAlpha = 1;
  }

  /** A value beyond the scale is an arrowhead at its edge. */
  flag(moment, pen) {
    const { ctx, trace } = this;
    const [x, y, size] = [this.x(moment), this.y(trace.values[moment]), 3.5 * pen];
    const inwards = y === this.box.top ? 1 : y === this.foot ? -1 : 0;
    ctx.fillStyle = COLORS.flagged;
    ctx.globalAlpha = 0.35;
    ctx.fillRect(x - pen / 2, y, pen, this.y(trace.fill[moment]) - y);
    ctx.globalAlpha = 1;
    if (inwards) {
      ctx.beginPath();
      [
        [0, 0],
        [-1.4, 2.4],
        [1.4, 2.4],
      ].forEach(([dx, dy]) => ctx.lineTo(x + dx * size, y + dy * size * inwards));
      ctx.fill();
    } else {
      // A white rim parts it from a dense line.
      ctx.fillStyle = "#fff";
      this.disc(x, y, size + pen);
      ctx.fillStyle = COLORS.flagged;
      this.disc(x, y, size);
    }
  }

  disc(x, y, radius) {
    this.ctx.beginPath();
    this.ctx.arc(x, y, radius, 0, 2 * Math.PI);
    this.ctx.fill();
  }
}
