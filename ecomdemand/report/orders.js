// The order editor. It follows page.js in the same module, and runs on a page that has an order list.

const formatMoney = new Intl.NumberFormat("en", {minimumFractionDigits: 2, maximumFractionDigits: 2}).format;
const formatCost = (cost, currency) => `${formatMoney(cost)} ${currency ?? ""}`.trim();
const sumOver = (items, getValue) => items.reduce((sum, item) => sum + getValue(item), 0);

/** Return a line's cost as `reprice_orders` does: in whole cents, with halves rounded up. */
const computeCost = line => Math.floor(line.order * (line.unit_cost ?? 0) * 100 + 0.500001) / 100;

function downloadFile(name, type, text) {
  const url = URL.createObjectURL(new Blob([text], {type}));
  createElement("a", {href: url, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

class OrderEditor {
  constructor(settings, products, suppliers) {
    Object.assign(this, {settings, products, suppliers, storageKey: `ecomdemand-${settings.runId}`});
    const columns = Object.entries(settings.lines);
    this.lines = products.rows.map(row => {
      const line = {row, reason: ""};
      for (const [name, values] of columns) line[name] = values[row.index] ?? line[name];
      return Object.assign(line, {initialOrder: line.order, initialReason: line.reason});
    });
    this.linesByGroup = Map.groupBy(this.lines, line => line.group);

    this.totalOutput = createElement("output");
    this.storageWarning = createElement("p", {class: "warning", hidden: ""},
      "This browser does not let the page keep your edits. Download the decisions before you close it.");
    this.answer = document.querySelector(".answer");
    this.initialAnswer = this.answer.textContent;
    searchInput.after(this.totalOutput,
      createElement("button", {class: "primary", click: () => this.downloadDecisions()}, "Download decisions"));
    products.element.before(this.storageWarning);
    products.decorateRow = (element, row) => this.addInputs(element, this.lines[row.index]);
    products.getProductView = row => this.getProductView(this.lines[row.index]);
    products.body.addEventListener("keydown", event => this.moveFocus(event));
    suppliers.headers.at(-1).after(createElement("th", {class: "actions"}, "Draft order"));
    suppliers.decorateRow = (element, row) => this.addDownloads(element, row);
    addEventListener("storage", event => event.key === this.storageKey && this.loadEdits());
    this.loadEdits();
  }

  // Storage. The key is unique to the run, so no other report reads these edits.

  isEdited = line => line.order !== line.initialOrder || line.reason !== line.initialReason;

  loadEdits() {
    let edits = {};
    try {
      edits = JSON.parse(localStorage.getItem(this.storageKey)) ?? {};
    } catch {
      this.storageWarning.hidden = false;
    }
    for (const line of this.lines) {
      if (line.row.index in edits || this.isEdited(line)) {
        this.updateLine(line, ...edits[line.row.index] ?? [line.initialOrder, line.initialReason]);
      }
    }
    this.products.render();
    this.updateTotals(this.suppliers.rows);
  }

  saveEdits() {
    const edits = this.lines.filter(this.isEdited).map(line => [line.row.index, [line.order, line.reason]]);
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(Object.fromEntries(edits)));
    } catch {
      this.storageWarning.hidden = false;
    }
  }

  // Lines

  updateLine(line, order, reason) {
    Object.assign(line, {order, reason});
    line.initialCover ??= this.products.getCell(line.row, "Days of cover") ?? "";
    const days = (line.position + order) / line.daily_demand;
    this.products.updateRow(line.row, {
      "Order": order === undefined ? "" : formatExact(order),
      "Reason": reason,
      "Cost": line.unit_cost === undefined || order === undefined ? "" : formatMoney(computeCost(line)),
      "Days of cover": order === line.initialOrder ? line.initialCover
        : Number.isFinite(days) ? `≈ ${formatQuantity(Math.max(days, 0))}` : "",
    });
  }

  findProblem({order, pack_size, min_order}) {
    if (!order) return "";
    if (order < min_order) return `Below the minimum of ${formatExact(min_order)}`;
    const packs = order / pack_size;
    return Math.abs(packs - Math.round(packs)) > 1e-6 ? `Not whole packs of ${formatExact(pack_size)}` : "";
  }

  addInputs(element, line) {
    if (!line.keys) return;
    const getCell = name => element.cells[this.products.columnNames.indexOf(name)];
    const name = line.row.cells[0], problem = createElement("small", {class: "problem"});
    const quantity = createElement("input", {
      "type": "number", "min": 0, "step": line.pack_size ?? 1, "aria-label": `Order of ${name}`});
    const reason = createElement("input", {"type": "text", "aria-label": `Reason for ${name}`});
    const isValid = () => quantity.valueAsNumber >= 0 && quantity.valueAsNumber <= this.settings.maxOrder;
    const refresh = () => {
      for (const column of ["Cost", "Days of cover"]) {
        getCell(column)?.replaceChildren(this.products.getCell(line.row, column));
      }
      problem.textContent = this.findProblem(line);
      element.classList.toggle("edited", this.isDecided(line));
    };
    quantity.value = line.order ?? "";
    reason.value = line.reason;
    element.addEventListener("input", () => {
      this.updateLine(line, isValid() ? quantity.valueAsNumber : line.recommended, reason.value);
      refresh();
      if (!isValid() && (quantity.value || quantity.validity.badInput)) problem.textContent = "Not a valid quantity";
      this.saveEdits();
      this.updateTotals([this.suppliers.rows[line.group]]);
    });
    // An empty or invalid quantity returns to the recommendation.
    quantity.addEventListener("blur", () => {
      quantity.value = line.order ?? "";
      refresh();
    });
    element.cells[0].append(problem);
    getCell("Order").replaceChildren(quantity);
    getCell("Reason").replaceChildren(reason);
    refresh();
  }

  /** Move to the same field of the next line on Enter, or of the previous line on Shift+Enter. */
  moveFocus(event) {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    const cell = event.target.parentElement, column = cell.cellIndex;
    const index = cell.parentElement.sectionRowIndex + (event.shiftKey ? -1 : 1);
    if (index === this.products.body.rows.length && !this.products.moreButton.hidden) this.products.moreButton.click();
    const input = this.products.body.rows[index]?.cells[column].querySelector("input");
    input?.focus();
    input?.select();
  }

  getProductView(line) {
    const {details} = this.products, {index} = line.row, {arithmeticTitle, stockDays, stockLabels} = this.settings;
    const tables = details.getTables(index);
    if (line.order !== line.recommended) {
      tables.find(([title]) => title === arithmeticTitle)?.[1]
        .push(["Your change", line.order - (line.recommended ?? 0)], ["= Order", line.order]);
    }
    // From its delivery on, the order serves the demand that the other stock leaves unmet.
    const withoutOrder = details.get(index, "stock");
    let remaining = line.order ?? 0;
    const withOrder = withoutOrder.map((stock, step) => {
      const daysServed = stockDays[step] - Math.max(line.lead_days, stockDays[step - 1] ?? 0);
      if (!(daysServed >= 0)) return stock;
      const consumed = Math.max(0, (withoutOrder[step - 1] ?? stock) - stock);
      remaining = Math.max(0, remaining - Math.max(0, line.daily_demand * daysServed - consumed));
      return stock + remaining;
    });
    const lines = [{name: "without this order", values: withoutOrder, style: "sold"}];
    if (line.order) lines.push({name: `with ${formatExact(line.order)} more, roughly`, values: withOrder});
    return {tables, notes: line.note ? [line.note] : [], charts: [{title: "Projected stock", labels: stockLabels, lines}]};
  }

  // Totals

  getOrderedLines(supplierRow) {
    return this.linesByGroup.get(supplierRow.index).filter(line => line.order > 0);
  }

  updateTotals(supplierRows) {
    const {groups, budget} = this.settings;
    for (const row of supplierRows) {
      const lines = this.getOrderedLines(row), cost = sumOver(lines, computeCost), {minimum} = groups[row.index];
      const problemCount = lines.filter(this.findProblem).length;
      const unpricedCount = lines.filter(line => line.unit_cost === undefined).length;
      const checks = [
        lines.length && cost < minimum - 0.005 && `${formatMoney(minimum - cost)} below the minimum order`,
        problemCount && `${formatCount(problemCount, "line")} with a pack or minimum problem`,
        unpricedCount && unpricedCount < lines.length && `${formatCount(unpricedCount, "line")} without a cost`,
      ];
      this.suppliers.updateRow(row, {
        "Lines": formatExact(lines.length), "Units": formatExact(sumOver(lines, line => line.order)),
        "Cost": unpricedCount && unpricedCount === lines.length ? "" : formatMoney(cost),
        "Check": checks.filter(Boolean).join("; "),
      });
    }
    this.suppliers.render();

    const ordered = this.lines.filter(line => line.order > 0 && !groups[line.group].is_transfer);
    const priced = ordered.filter(line => line.unit_cost !== undefined);
    const costs = [...Map.groupBy(priced, line => groups[line.group].currency)]
      .map(([currency, lines]) => formatCost(sumOver(lines, computeCost), currency));
    const total = `${formatCount(ordered.length, "line")}, ${formatCount(sumOver(ordered, line => line.order), "unit")}`
      + (costs.length ? `, costing ${costs.join(" + ")}` : "");
    this.totalOutput.replaceChildren(total);
    if (budget !== null) {
      const balance = budget - sumOver(priced, line => computeCost(line) * (line.exchange_rate ?? 1));
      const isOver = balance < -0.005;
      this.totalOutput.append(" · ", createElement("span", {class: isOver ? "problem" : ""},
        `${formatMoney(Math.abs(balance))} ${isOver ? "over" : "left of"} the budget`));
    }
    this.answer.textContent = this.lines.some(this.isEdited) ? `With your edits: ${total}.` : this.initialAnswer;
  }

  // Downloads

  isDecided = line => line.order !== undefined && (line.order !== line.recommended || line.reason !== "");

  downloadCsv(name, rows) {
    const formula = new RegExp(`^(?:${this.settings.formulaPattern})`);
    const quote = cell => typeof cell === "string"
      ? `"${formula.test(cell) ? "'" : ""}${cell.replaceAll('"', '""')}"` : cell ?? "";
    downloadFile(name, "text/csv", `\ufeff${rows.map(row => row.map(quote).join(",")).join("\r\n")}\r\n`);
  }

  downloadDecisions() {
    const {keyColumns, orderDate} = this.settings;
    const rows = this.lines.filter(line => line.keys && this.isDecided(line))
      .map(line => [...line.keys, line.order, line.reason, orderDate]);
    this.downloadCsv("decisions.csv", [[...keyColumns, "order", "reason", "order_date"], ...rows]);
  }

  addDownloads(element, row) {
    element.cells[this.suppliers.columnNames.indexOf("Check")].classList.add("problem");
    const formats = this.getOrderedLines(row).length ? [["CSV", "csv"], ["Printable", "html"]] : [];
    element.append(createElement("td", {class: "short actions"}, ...formats.map(([label, extension]) => createElement(
      "button", {"class": "link", "aria-label": `${label} order for ${row.cells[0]}`,
                 "click": () => this.downloadOrder(row, extension)}, label))));
  }

  downloadOrder(row, extension) {
    const lines = this.getOrderedLines(row), supplier = row.cells[0], {currency} = this.settings.groups[row.index];
    const name = `order-${supplier.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.${extension}`;
    const isCsv = extension === "csv";
    const getMoney = (line, value, format) => line.unit_cost === undefined ? null : isCsv ? value : format(value);
    const columns = Object.entries({
      "Product": line => line.row.cells[0],
      "Supplier's code": line => line.supplier_sku,
      "Due": line => line.delivery,
      "Packs": line => line.pack_size && +(line.order / line.pack_size).toFixed(3),
      "Units": line => line.order,
      "Unit cost": line => getMoney(line, line.unit_cost, cost => +cost.toFixed(2) === cost ? formatMoney(cost) : cost),
      "Cost": line => getMoney(line, computeCost(line), formatMoney),
      "Currency": () => currency,
    }).filter(([, getValue]) => lines.some(line => (getValue(line) ?? "") !== ""));
    const headers = columns.map(([header]) => header);
    const rows = lines.map(line => columns.map(([, getValue]) => getValue(line) ?? ""));
    if (isCsv) return this.downloadCsv(name, [headers, ...rows]);

    const page = document.implementation.createHTMLDocument(`Order for ${supplier}`);
    page.head.prepend(createElement("meta", {charset: "utf-8"}), document.querySelector("style").cloneNode(true));
    page.body.append(
      createElement("h2", {}, `Order for ${supplier}`), createElement("p", {}, this.settings.orderDate),
      createTable(rows, headers.findIndex(header => ["Packs", "Units"].includes(header)), headers),
      createElement("p", {class: "verdict"},
        headers.includes("Cost") ? `Total: ${formatCost(sumOver(lines, computeCost), currency)}` : ""));
    return downloadFile(name, "text/html", `<!doctype html>${page.documentElement.outerHTML}`);
  }
}

const orderSettings = readJson(document, "order-settings");
if (orderSettings) {
  const findListing = name => listings.find(listing => listing.element.dataset.name === name);
  new OrderEditor(orderSettings, findListing("products"), findListing("suppliers"));
}
document.body.dataset.ready = "";
