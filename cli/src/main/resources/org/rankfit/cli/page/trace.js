// One series of a TimeChart, as Trace.java packed it.

class Trace {
  static async read(clock, { roundedTo, packed }) {
    return new Trace(clock, roundedTo, ...(await unpack(packed)));
  }

  /** Each array has a place for each moment, with NaN where it has nothing. */
  constructor(clock, roundedTo, values, flagged, centres, below, above) {
    Object.assign(this, { clock, roundedTo, values, flagged: [...flagged] });
    this.sound = values.slice();
    flagged.forEach(moment => (this.sound[moment] = NaN));
    [this.fill, this.lower, this.upper] = indices(3).map(() => new Float64Array(values.length).fill(NaN));
    for (let moment = 0, i = 0; moment < values.length; moment++) {
      if (Number.isNaN(this.sound[moment])) {
        this.fill[moment] = centres[i];
        this.lower[moment] = centres[i] - below[i];
        this.upper[moment] = centres[i] + above[i++];
      }
    }
    this.course = this.sound.map((value, moment) => (Number.isNaN(value) ? this.fill[moment] : value));
    this.units = inUnitsFor(this.course.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
    this.gapStarts = indices(values.length).filter(moment => this.isGap(moment) && !this.isGap(moment - 1));
  }

  isGap(moment) {
    return Number.isNaN(this.values[moment]);
  }

  /** What a moment holds, in words. An estimate has the digits that its band leaves certain, and one more. */
  describe(moment, band) {
    const [value, fill, lower, upper] = [this.values, this.fill, this.lower, this.upper].map(array => array[moment]);
    const spare = Math.ceil(Math.log10(Math.max(Math.abs(lower), Math.abs(upper)) / (upper - lower)));
    const digits = spare >= 0 ? Math.min(spare + 2, 12) : 3;
    const estimate = `${figure(fill, digits)} (${band}: ${figure(lower, digits)} to ${figure(upper, digits)})`;
    if (this.isGap(moment)) return `filled with ${estimate}`;
    return Number.isNaN(fill) ? `measured ${figure(value, 15)}` : `flagged ${figure(value, 15)}, expected ${estimate}`;
  }

  /** The ends of the scale between two times. A flagged value widens it, but not so far as to flatten the rest. */
  range(min, max) {
    const [first, last] = this.clock.around(min, max);
    let [low, high] = [Infinity, -Infinity];
    const include = value => {
      if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
    };
    for (const array of [this.course, this.lower, this.upper]) {
      for (let moment = first; moment <= last; moment++) include(this.units.to(array[moment]));
    }
    const span = high - low > 1e-9 * Math.abs(high) ? high - low : Math.abs(high) || 1;
    const [floor, ceiling] = [low - span, high + span];
    this.flaggedWithin(first, last)
      .map(moment => this.units.to(this.values[moment]))
      .filter(value => value >= floor && value <= ceiling)
      .forEach(include);
    const margin = Math.max(high - low, span) / 16;
    return { min: low - 1.5 * margin, max: high + margin };
  }

  flaggedWithin(first, last) {
    return this.flagged.filter(moment => moment >= first && moment <= last);
  }
}
