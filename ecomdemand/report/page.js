// Charts, listings and the product view. Text from the user's files enters the page only as text nodes.

const SVG_TAGS = new Set(["svg", "path", "text"]);
const LINE_COLOURS = ["blue", "amber", "green", "red"];
const REFERENCE_STYLES = {
  "sold": {colour: "grey", width: 1.5},
  "a year earlier": {colour: "amber", width: 1.2, dash: "3 4"},
  "reference": {colour: "grey", width: 1, dash: "2 4"},
};
const MAX_PRINTED_ROWS = 1000;

function createElement(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

function readJson(parent, name) {
  const script = parent.querySelector(`script.${name}`);
  return script && JSON.parse(script.textContent);
}

const NUMBER_FORMATS = [0, 1, 2, 3].map(
  maximumFractionDigits => new Intl.NumberFormat("en", {maximumFractionDigits, signDisplay: "negative"}));
const formatExact = NUMBER_FORMATS[3].format;
const formatPercent = new Intl.NumberFormat("en", {style: "percent", maximumFractionDigits: 1}).format;

function formatQuantity(value) {
  const magnitude = Math.abs(value);
  return NUMBER_FORMATS[magnitude >= 10 ? 0 : magnitude >= 1 ? 1 : 2].format(value);
}

const formatCount = (count, noun) => `${formatExact(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Return a table of `rows`, in which the columns from `firstNumberColumn` on are numbers. */
function createTable(rows, firstNumberColumn = 1, headers = []) {
  const createRow = (cells, tag) => createElement("tr", {}, ...cells.map(
    (text, column) => createElement(tag, {class: column < firstNumberColumn ? "text" : "number"}, text)));
  return createElement("table", {}, createElement("thead", {}, createRow(headers, "th")),
                       createElement("tbody", {}, ...rows.map(cells => createRow(cells, "td"))));
}

// Charts

/** Return about `count` round values that span `low` to `high`. */
function chooseTicks(low, high, count) {
  const minimumStep = (high - low || 1) / count;
  const magnitude = 10 ** Math.floor(Math.log10(minimumStep));
  const step = magnitude * [1, 2, 5, 10].find(multiple => multiple * magnitude >= minimumStep);
  const first = Math.floor(low / step);
  return Array.from({length: Math.max(Math.ceil(high / step) - first, 1) + 1}, (_, index) => (first + index) * step);
}

/** Return SVG path data through `points`. A null point is a gap, and an isolated point is a dot. */
function tracePath(points) {
  return points.map((point, index) => point ? `${points[index - 1] ? "L" : "M"}${point}h0` : "").join("");
}

const getLineStyle = (chart, line) => REFERENCE_STYLES[line.style ?? line.name] ?? {
  colour: LINE_COLOURS[chart.lines.filter(other => !REFERENCE_STYLES[other.style ?? other.name]).indexOf(line)],
  width: 2,
};

/** Return the paths of a chart's band and lines, under the scale functions `toX` and `toY`. */
function createPaths(chart, toX, toY) {
  const toPoints = values => {
    const points = values.map((value, index) => Number.isFinite(value) ? [toX(index), toY(value)] : null);
    return chart.x ? points.filter(Boolean) : points;
  };
  const paths = chart.lines.map(line => {
    const {colour, width, dash = "none"} = getLineStyle(chart, line);
    const points = toPoints(line.values);
    return createElement("path", {
      "d": tracePath(points), "stroke": `var(--${colour})`, "stroke-dasharray": dash,
      "stroke-width": points.filter(Boolean).length === 1 ? 5 : width, "vector-effect": "non-scaling-stroke",
    });
  });
  if (!chart.band) return paths;
  const outline = [...toPoints(chart.band.low), ...toPoints(chart.band.high).reverse()].filter(Boolean);
  const band = {"d": tracePath(outline), "fill": "var(--blue)", "stroke": "var(--blue)", "opacity": 0.2,
                "stroke-width": outline.length > 2 ? 0 : 5};
  return [createElement("path", band), ...paths];
}

const getChartValues = chart => [...chart.lines.flatMap(line => line.values), ...chart.band?.high ?? []]
  .filter(Number.isFinite);

/**
 * Draw `chart` in `figure`. It has a `title`, `lines` of {name, values}, and either period `labels` or numeric `x`.
 * Optional: a `band` of {name, low, high}, an `xLabel`, and `percentAxes`, which contains "x", "y" or both.
 */
function drawLineChart(figure, chart) {
  const width = figure.clientWidth, height = 200, bottom = height - (chart.xLabel ? 40 : 24);
  const [formatX, formatY] = ["x", "y"].map(axis => chart.percentAxes?.includes(axis) ? formatPercent : formatExact);
  const values = getChartValues(chart), count = (chart.x ?? chart.labels).length;
  const yTicks = chooseTicks(chart.x ? Math.min(...values) : Math.min(0, ...values), Math.max(0, ...values), 5);
  const left = 12 + 7 * Math.max(...yTicks.map(tick => formatY(tick).length)), right = width - 14;
  const tickCount = Math.max(2, Math.floor(width / 130)), stride = Math.ceil(count / tickCount);
  const xTicks = chart.x
    ? chooseTicks(chart.x[0], chart.x.at(-1), tickCount + 1)
    : [...chart.labels.keys()].filter(index => index % stride === 0);
  const [xLow, xHigh] = chart.x ? [xTicks[0], xTicks.at(-1)] : [0, count - 1];
  const scaleX = x => left + (right - left) * (x - xLow) / (xHigh - xLow || 1);
  const toX = index => scaleX(chart.x?.[index] ?? index);
  const toY = y => bottom - (bottom - 8) * (y - yTicks[0]) / (yTicks.at(-1) - yTicks[0]);
  const createLabel = (x, y, anchor, text) => createElement("text", {x, y, "text-anchor": anchor}, text);

  const legend = createElement("div", {class: "legend"});
  const cursor = createElement("path", {stroke: "var(--grey)"});
  function showLegend(index) {
    const formatValue = value => formatY === formatPercent ? formatY(value) : formatQuantity(value);
    const hasValue = series => index === undefined || Number.isFinite(series[index]);
    const createEntry = (colour, name, ...series) => createElement("span", {style: `color: var(--${colour})`},
      name, index === undefined ? "" : ` ${series.map(item => formatValue(item[index])).join(" to ")}`);
    legend.replaceChildren(
      ...index === undefined ? [] : [createElement("strong", {}, chart.labels?.[index] ?? formatX(chart.x[index]))],
      ...chart.lines.filter(line => hasValue(line.values) && line.values.some(Number.isFinite))
        .map(line => createEntry(getLineStyle(chart, line).colour, `━ ${line.name}`, line.values)),
      ...chart.band && hasValue(chart.band.low)
        ? [createEntry("blue", `░ ${chart.band.name}`, chart.band.low, chart.band.high)] : []);
    cursor.setAttribute("d", index === undefined ? "" : `M${toX(index)},8V${bottom}`);
  }
  function findNearestIndex(event) {
    const distances = Array.from({length: count}, (_, index) => Math.abs(toX(index) - event.offsetX));
    return distances.indexOf(Math.min(...distances));
  }

  const svg = createElement("svg", {
    "viewBox": `0 0 ${width} ${height}`, "role": "img", "aria-label": chart.title,
    "pointermove": event => showLegend(findNearestIndex(event)), "pointerleave": () => showLegend(),
  },
    ...yTicks.flatMap(tick => [createElement("path", {d: `M${left},${toY(tick)}H${right}`, stroke: "var(--line)"}),
                               createLabel(left - 6, toY(tick) + 4, "end", formatY(tick))]),
    ...xTicks.flatMap(tick => [
      createElement("path", {d: `M${scaleX(tick)},${bottom}v4`, stroke: "var(--grey)"}),
      createLabel(scaleX(tick), bottom + 18, scaleX(tick) < 45 ? "start" : scaleX(tick) > width - 40 ? "end" : "middle",
                  chart.labels?.[tick] ?? formatX(tick))]),
    createLabel((left + right) / 2, height - 4, "middle", chart.xLabel ?? ""), cursor, ...createPaths(chart, toX, toY));
  showLegend();
  figure.replaceChildren(createElement("figcaption", {}, chart.title), svg, legend);
}

/** Draw `chart` in `figure` whenever the figure's width changes, and return the figure. */
function attachLineChart(figure, chart) {
  let drawnWidth = 0;
  new ResizeObserver(() => requestAnimationFrame(() => {
    if (figure.clientWidth && figure.clientWidth !== drawnWidth) drawLineChart(figure, chart);
    drawnWidth = figure.clientWidth;
  })).observe(figure);
  return figure;
}

function createSparkline(chart) {
  const lines = chart.lines.filter(line => line.name !== "a year earlier");
  const peak = Math.max(1e-9, ...getChartValues({...chart, lines}));
  return createElement("svg", {"viewBox": "0 0 130 28", "aria-hidden": true, "preserveAspectRatio": "none"},
    ...createPaths({...chart, lines}, index => 130 * index / chart.labels.length, value => 27 - 26 * value / peak));
}

// The product view

/** The arrays that `pack_details` compressed, with one fixed-width record of 32-bit floats for each row. */
class Details {
  static async unpack(packed) {
    const bytes = Uint8Array.fromBase64?.(packed.data) ?? Uint8Array.from(atob(packed.data), c => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return Object.assign(new Details(), packed, {data: new Float32Array(await new Response(stream).arrayBuffer())});
  }

  has(index) {
    return index * this.recordLength < this.data.length;
  }

  get(index, name) {
    const [start, end] = (this.slices[name] ?? [0, 0]).map(offset => index * this.recordLength + offset);
    return [...this.data.subarray(start, end)];
  }

  getSalesChart(index) {
    const sold = this.get(index, "sold"), getFuture = name => [...sold.map(() => NaN), ...this.get(index, name)];
    return {
      title: this.chartTitle,
      labels: this.periodLabels.slice(this.firstPeriod),
      lines: [{name: "a year earlier", values: this.get(index, "year_earlier")}, {name: "sold", values: sold},
              {name: "forecast", values: getFuture("forecast")}],
      band: this.slices.low && {name: this.bandName, low: getFuture("low"), high: getFuture("high")},
    };
  }

  /** Return [title, rows] for each table that has a value for row `index`. Zero terms of a sum are left out. */
  getTables(index) {
    const periods = this.get(index, "largest_periods");
    const tables = Object.entries(this.tables).map(([title, labels]) => [title, this.get(index, title)
      .map((value, row) => [labels[row], value])
      .filter(([label, value]) => Math.abs(value) >= 0.005 || label.startsWith("=") && Number.isFinite(value))]);
    const largest = this.get(index, "largest_sales").map((units, row) => [this.periodLabels[periods[row]], units]);
    return [...tables, ["Largest single sales", largest.filter(([, units]) => units > 0)]]
      .filter(([, rows]) => rows.length);
  }
}

function showProduct(listing, row) {
  const dialog = document.querySelector("dialog"), {details} = listing;
  const {notes = [], charts = [], tables = details.getTables(row.index)} = listing.getProductView?.(row) ?? {};
  const hasSales = chart => getChartValues(chart).length;
  dialog.querySelector("h2").textContent = row.cells[0];
  dialog.querySelector("div").replaceChildren(
    ...notes.map(note => createElement("p", {}, note)),
    ...[details.getSalesChart(row.index), ...charts].filter(hasSales)
      .map(chart => attachLineChart(createElement("figure"), chart)),
    createElement("div", {class: "columns"}, ...tables.map(([title, rows]) => createElement(
      "div", {}, createElement("h3", {}, title), createTable(rows.map(([label, value]) => [
        label.startsWith("=") ? createElement("strong", {}, label) : label, NUMBER_FORMATS[1].format(value)]))))));
  dialog.showModal();
}

// Listings

const searchInput = document.querySelector("input[type=search]");
const normalizeText = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A table whose rows arrive as JSON. Only the first `limit` matches are in the document. */
class Listing {
  constructor(element, details) {
    Object.assign(this, {element, details});
    this.headers = [...element.querySelectorAll("th")];
    this.columnNames = this.headers.map(header => header.textContent);
    this.isText = this.headers.map(header => header.matches(".text, .short"));
    this.sortKeys = this.headers.map(() => new Map());
    this.body = element.querySelector("tbody");
    this.moreButton = element.querySelector(":scope > button");
    this.pageSize = this.limit = this.body.rows.length;
    this.rows = readJson(element, "rows").map((cells, index) => this.updateRow({cells, index}));
    this.sortedRows = this.rows;
    this.filters = [...element.querySelectorAll("select")].map(select => this.createFilter(select));
    this.headers.forEach((header, column) =>
      header.querySelector("button")?.addEventListener("click", () => this.sort(column)));
    searchInput.addEventListener("input", () => this.render(this.pageSize));
    this.moreButton.addEventListener("click", () => this.render(this.limit + 100));
    addEventListener("beforeprint", () => this.renderRows(Math.max(this.limit, MAX_PRINTED_ROWS)));
    addEventListener("afterprint", () => this.render());
  }

  /** Set the cells in `changes`, by column name, and index the row's text for search and sort. */
  updateRow(row, changes = {}) {
    for (const [name, text] of Object.entries(changes)) {
      if (this.columnNames.includes(name)) row.cells[this.columnNames.indexOf(name)] = text;
    }
    row.searchText = normalizeText(row.cells.filter((_, column) => this.isText[column]).join(" "));
    this.getSortKey(row, 0);
    return row;
  }

  getCell(row, name) {
    return row.cells[this.columnNames.indexOf(name)];
  }

  createFilter(select) {
    const name = select.ariaLabel, groups = Map.groupBy(this.rows, row => this.getCell(row, name));
    const values = [...groups.keys()].sort();
    select.append(new Option(`Any ${name.toLowerCase()}`),
                  ...values.map(value => new Option(`${value || "(none)"} (${formatExact(groups.get(value).length)})`)));
    select.hidden = false;
    select.addEventListener("change", () => this.render(this.pageSize));
    return row => !select.selectedIndex || this.getCell(row, name) === values[select.selectedIndex - 1];
  }

  /** Return a key that orders numbers by value and "A9" before "A10". `Intl.Collator` is too slow for long lists. */
  getSortKey(row, column) {
    const text = row.cells[column], keys = this.sortKeys[column];
    if (!keys.has(text)) {
      keys.set(text, this.isText[column]
        ? normalizeText(text).replace(/\d+/g, digits => String.fromCharCode(48, digits.length) + digits)
        : parseFloat(text.replace(/[^\d.-]/g, "")));
    }
    return keys.get(text);
  }

  sort(column) {
    const header = this.headers[column];
    const isAscending = header.ariaSort ? header.ariaSort === "descending" : this.isText[column];
    const direction = isAscending ? 1 : -1;
    for (const other of this.headers) other.removeAttribute("aria-sort");
    header.ariaSort = isAscending ? "ascending" : "descending";
    const filled = this.rows.filter(row => row.cells[column]).map(row => ({row, key: this.getSortKey(row, column)}));
    filled.sort((a, b) => a.key < b.key ? -direction : a.key > b.key ? direction : 0);
    this.sortedRows = filled.map(({row}) => row).concat(this.rows.filter(row => !row.cells[column]));
    this.render(this.pageSize);
  }

  render(limit = this.limit) {
    this.renderRows(this.limit = limit);
  }

  renderRows(limit) {
    const terms = normalizeText(searchInput.value).split(/\s+/).filter(Boolean);
    const matches = this.sortedRows.filter(
      row => terms.every(term => row.searchText.includes(term)) && this.filters.every(filter => filter(row)));
    this.body.replaceChildren(...matches.slice(0, limit).map(row => this.createRow(row)));
    this.element.querySelector("small").textContent = matches.length
      ? `Showing ${formatExact(this.body.rows.length)} of ${formatExact(matches.length)}`
      : "Nothing matches";
    this.moreButton.hidden = matches.length <= limit;
  }

  createRow(row) {
    const hasDetails = this.details?.has(row.index);
    const element = createElement("tr", {}, ...row.cells.map((text, column) => {
      const cell = createElement("td", {class: this.headers[column].className}, text);
      if (hasDetails && column === 0) {
        cell.replaceChildren(createElement("button", {class: "link", click: () => showProduct(this, row)}, text));
      }
      if (hasDetails && cell.matches(".sparkline")) cell.append(createSparkline(this.details.getSalesChart(row.index)));
      if (this.columnNames[column] === "Status") cell.dataset.status = text;
      return cell;
    }));
    this.decorateRow?.(element, row);
    return element;
  }
}

for (const figure of document.querySelectorAll(".line-chart")) attachLineChart(figure, readJson(figure, "chart"));
document.querySelector("dialog").addEventListener("click", event => {
  const {left, right, top, bottom} = event.currentTarget.getBoundingClientRect(), {clientX: x, clientY: y} = event;
  if (event.target === event.currentTarget && (x < left || x > right || y < top || y > bottom)) event.target.close();
});

const listings = [];
for (const element of document.querySelectorAll(".listing")) {
  const packed = readJson(element, "details");
  listings.push(new Listing(element, packed && await Details.unpack(packed)));
  listings.at(-1).render();
}
searchInput.parentElement.hidden = !listings.length;
searchInput.addEventListener("keydown", event => {
  if (event.key === "Enter") listings.find(listing => listing.body.rows.length)?.element.scrollIntoView();
});
