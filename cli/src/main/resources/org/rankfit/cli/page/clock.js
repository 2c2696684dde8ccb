// The moments of a TimeChart, and their axis.

class Clock {
  static async read({ labels, times, step, unit }) {
    const [names, [all]] = await Promise.all([inflate(labels).then(text => text.json()), unpack(times)]);
    if (unit === "month") {
      return new Clock(
        names,
        all.map(month => Date.UTC(1970, month - 1970 * 12) / 1000),
        step * 31 * 86400,
        true,
      );
    }
    const { to } = inUnitsFor(Math.max(-all[0], all.at(-1)));
    return new Clock(names, all.map(to), to(step), unit === "second");
  }

  /** Takes rising times, which are seconds since 1970 if they are dates. */
  constructor(labels, times, step, areDates) {
    Object.assign(this, { labels, times, step, areDates });
    this.start = times[0] - step / 2;
    this.end = times.at(-1) + step / 2;
    /** The moments after which the file lacks a line or more. */
    this.holes = indices(times.length - 1).filter(moment => this.hasHoleAfter(moment));
  }

  hasHoleAfter(moment) {
    return this.times[moment + 1] - this.times[moment] > 1.5 * this.step;
  }

  /** The first moment that is not before a time, or the last one. */
  from(time) {
    let [low, high] = [0, this.times.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.times[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  nearest(time) {
    const after = this.from(time);
    return after > 0 && time - this.times[after - 1] < this.times[after] - time ? after - 1 : after;
  }

  /** The first and the last moment to draw between two times. They lie just outside, so that lines reach the edges. */
  around(min, max) {
    return [Math.max(0, this.from(min) - 1), this.from(max)];
  }

  /** A uPlot plugin that moves each tick from a round time to the next moment, and gives it that label. */
  ticks() {
    const label = moment => shorten(this.labels[moment], 32).replace(" ", "\n");
    const ends = [0, this.times.length >> 1, this.times.length - 1];
    const width = widthOfLongest(ends.flatMap(moment => label(moment).split("\n")));
    const init = plot => {
      const [across] = plot.axes;
      const roundTimes = across.splits;
      across.space = () => width + 24;
      across.values = (_, ticks) => ticks.map(tick => label(this.from(tick)));
      across.splits = (...settings) => {
        let free = -Infinity;
        // Rounding may put a moment just before the time that it stands for.
        return roundTimes(...settings)
          .map(time => this.times[this.from(time - this.step / 100)])
          .filter(time => {
            const x = plot.valToPos(time, "x", true) / uPlot.pxRatio;
            const fits = time <= plot.scales.x.max && x >= Math.max(free, width / 2) && x + width / 2 <= plot.width;
            free = fits ? x + width + 8 : free;
            return fits;
          });
      };
    };
    return { hooks: { init } };
  }
}
