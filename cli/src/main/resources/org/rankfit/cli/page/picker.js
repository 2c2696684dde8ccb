// The list of series, with its search.

/** A longer list would slow the page. The search and the arrow keys still reach every series. */
const MOST_LISTED = 1000;

const ORDERS = {
  "File order": () => 0,
  "Most flagged": (a, b) => b.flagged - a.flagged,
  "Most gaps": (a, b) => b.gaps - a.gaps,
};

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

class Picker {
  /** `onPick` is told the place in the list of each series that the reader picks. */
  constructor(list, moments, onPick) {
    this.all = list.map((series, place) => ({ ...series, place, key: searchable(series.name) }));
    this.moments = moments;
    this.onPick = onPick;
    this.search = element("input", {
      type: "search",
      placeholder: "Find a series",
      ariaLabel: "Find a series",
      role: "combobox",
      ariaExpanded: "true",
      spellcheck: false,
      oninput: () => this.find(),
    });
    this.search.setAttribute("aria-controls", "series-list");
    this.order = element(
      "select",
      { ariaLabel: "Order", onchange: () => this.arrange() },
      ...Object.keys(ORDERS).map(name => element("option", {}, name)),
    );
    this.list = element("div", { id: "series-list", role: "listbox", ariaLabel: "Series", tabIndex: -1 });
    this.count = element("span", { role: "status" });
    const header = element(
      "div",
      { className: "header" },
      this.count,
      element("span", {}, "gaps"),
      element("span", {}, "flagged"),
    );
    this.element = element(
      "div",
      { className: "picker" },
      element("div", { className: "find" }, this.search, this.order),
      header,
      this.list,
    );
    this.arrange();
  }

  /** Marks a series as the one on show. A search that hides it is cleared. */
  mark(place) {
    this.picked = this.all[place];
    if (!this.matches.includes(this.picked)) {
      this.search.value = "";
      this.arrange();
    }
    const row = document.getElementById(`series-${place}`) ?? this.list.appendChild(this.row(this.picked));
    this.list.querySelector("[aria-selected=true]")?.removeAttribute("aria-selected");
    row.ariaSelected = "true";
    this.search.setAttribute("aria-activedescendant", row.id);
    // scrollIntoView would move the page too.
    const { offsetTop: top, offsetHeight: height } = row;
    this.list.scrollTop = clamp(this.list.scrollTop, top + height - this.list.clientHeight, top);
  }

  /** Lists the series whose names have all the words of the search. */
  arrange() {
    const words = searchable(this.search.value).split(" ");
    this.matches = this.all
      .filter(series => words.every(word => series.key.includes(word)))
      .sort(ORDERS[this.order.value]);
    this.list.replaceChildren(...this.matches.slice(0, MOST_LISTED).map(series => this.row(series)));
    const [listed, all] = [this.list.children.length, this.all.length].map(count => count.toLocaleString("en"));
    this.count.textContent = listed === all ? `${all} series` : `${listed} of ${all} series`;
    if (this.matches.includes(this.picked)) this.mark(this.picked.place);
    this.list.scrollTop = 0;
  }

  /** Typing shows the series of that very name, or else the first match. */
  find() {
    this.arrange();
    const typed = this.search.value;
    const best =
      this.matches.find(series => series.name === typed) ??
      this.matches.find(series => series.key === searchable(typed)) ??
      this.matches[0];
    if (typed && best) this.onPick(best.place);
    else if (best) this.mark(this.picked.place);
  }

  /** Takes the keys that move up and down the list. */
  move(event) {
    const distance = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
    if (distance && this.matches.length) {
      event.preventDefault();
      this.onPick(this.matches[clamp(this.matches.indexOf(this.picked) + distance, 0, this.matches.length - 1)].place);
    }
  }

  row({ name, gaps, flagged, place }) {
    const percent = (100 * gaps) / this.moments;
    return element(
      "div",
      { id: `series-${place}`, role: "option", title: name, onclick: () => this.onPick(place) },
      element("span", {}, name),
      element("span", {}, gaps === 0 ? "–" : percent < 1 ? "<1%" : `${Math.floor(percent)}%`),
      element("span", { className: flagged ? "bad" : "" }, flagged ? flagged.toLocaleString("en") : "–"),
    );
  }
}

/** The text without its case and its accents. */
const searchable = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
