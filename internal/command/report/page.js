document.body.classList.add("scripted");

// The text of a table's cell, without its aside.
const textOf = cell => cell?.firstChild?.textContent.trim() ?? "";

const multiples = { ns: 1, "µs": 1e3, ms: 1e6, s: 1e9, B: 1, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40, PiB: 2 ** 50, EiB: 2 ** 60 };

// valueOf reads a quantity as the tables write it, or gives NaN.
function valueOf(cell) {
  const parts = /^(?:n\^)?(-?[\d.]+(?:e-?\d+)?) ?([a-zµ]*)/i.exec(textOf(cell).replace("10^", "1e").replaceAll(",", ""));
  return parts ? parts[1] * (multiples[parts[2]] ?? 1) : NaN;
}

// clearFirstColumn scrolls a box until a heading is clear of the sticky first column.
// A browser takes a heading that lies behind that column to be in view.
function clearFirstColumn(box, head) {
  if (!head?.cellIndex) return;
  const hidden = head.parentElement.cells[0].getBoundingClientRect().right - head.getBoundingClientRect().left;
  if (hidden > 0) box.scrollLeft -= Math.ceil(hidden);
}

// A Listing keeps a table's rows in order. Laying out thousands takes seconds,
// so only a batch is in the page, and the next comes when the reader nears its end.
class Listing {
  static batch = 50;

  constructor(table) {
    this.body = table.tBodies[0];
    this.heads = [...table.tHead.rows[0].cells];
    this.rows = [...this.body.rows];
    this.keep(() => true);
    this.heads.forEach(head => head.addEventListener("click", () => this.sortBy(head)));
    const box = table.parentElement;
    box.addEventListener("scroll", () => box.scrollTop + 2 * box.clientHeight > box.scrollHeight && this.more(Listing.batch));
    box.addEventListener("focusin", event => clearFirstColumn(box, event.target.closest("th")));
    addEventListener("beforeprint", () => this.more(Infinity));
  }

  keep(test) {
    this.test = test;
    this.kept = this.rows.filter(test);
    this.body.replaceChildren(...this.kept.slice(0, Listing.batch));
    this.body.closest(".scroll").scrollTop = 0;
  }

  more(count) {
    const shown = this.body.rows.length;
    this.body.append(...this.kept.slice(shown, shown + count));
  }

  sortBy(head) {
    const sign = head.ariaSort === "ascending" ? -1 : 1, isQuantity = "quantity" in head.dataset;
    this.heads.forEach(other => other.removeAttribute("aria-sort"));
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const values = new Map(this.rows.map(row => [row, (isQuantity ? valueOf : textOf)(row.cells[head.cellIndex])]));
    // Rows with no value come last, whichever way the others go.
    const byNumber = (a, b) => isNaN(a) - isNaN(b) || sign * (a - b) || 0;
    const byText = (a, b) => sign * a.localeCompare(b);
    this.rows.sort((a, b) => (isQuantity ? byNumber : byText)(values.get(a), values.get(b)));
    this.keep(this.test);
  }
}

// digitsOf writes 1e12 and 10^12 in full, and leaves other words as they are.
function digitsOf(word) {
  const parts = /^(\d+)(?:\.(\d+))?e\+?(\d\d?)$/.exec(word.replace(/^10\^/, "1e"));
  return parts ? parts[1] + (parts[2] ?? "").padEnd(parts[3], "0") : word;
}

// The words that the rest of the report has for what a row says.
const synonyms = new Map([["limit", "out of"], ["timeout", "out of time"], ["unsupported", "does not handle"], ["unclear", "too noisy"], ["tied", "within 5%"]]);
// Other names for the columns, as the command table and the summaries have them.
const columnNames = ["allocations", "bytes", "fewest", "interval", "length", "max", "mean", "median", "memory", "p50", "p95", "runtime", "slowest", "speed", "startup"];
// These phrases name a status or a verdict, though one of their words names a column.
const phrasesOfRows = new Map([
  ["out of time", "out of time"], ["time limit", "out of time"], ["out of memory", "out of memory"], ["memory limit", "out of memory"],
  ["within 5%", "within 5%"], ["the baseline", "the baseline"],
]);
const fillers = ["a", "against", "and", "at", "families", "for", "in", "of", "on", "or", "puzzle", "the", "versus", "vs", "vs.", "with"];

// matcher turns a query into a test of a row, and lists the words that no row has.
// A word that is a value of a key column is matched whole, and two of one column
// are alternatives. Any other word must be somewhere in the row, unless it
// names a column, as in "size 100" or "time of bfs".
function matcher(query, keys, texts, headings) {
  const wanted = new Map(), elsewhere = [], absent = [];
  const want = (key, value) => wanted.set(key, [...wanted.get(key) ?? [], value]);
  const sizes = keys.find(key => key.isSize);
  query = ` ${query.toLowerCase()} `;
  for (const key of keys) {
    // "three tap" is the family three-tap, and not the family three.
    for (const value of key.values) query = query.replaceAll(` ${value.replaceAll("-", " ")} `, ` ${value} `);
    const phrases = [...key.values].filter(value => /[\s,]/.test(value)).sort((a, b) => b.length - a.length);
    for (const phrase of phrases) {
      if (query.includes(phrase)) want(key, phrase);
      query = query.replaceAll(phrase, " ");
    }
  }
  for (const [phrase, inRow] of phrasesOfRows) {
    if (query.includes(phrase)) elsewhere.push(inRow);
    query = query.replaceAll(phrase, " ");
  }
  // 10,000 is one size, and 10,100 is two unless the table has the size 10100.
  query = query.replace(/(?<![\w^])\d{1,3}(?:[,\s_]\d{3})+\b/g, number => {
    const joined = number.replace(/\D/g, "");
    return /\D0/.test(number) || sizes?.values.has(joined) ? joined : number;
  });
  const occurs = word => [...texts.values()].some(text => text.includes(word));
  for (const word of query.split(/[\s,]+/).filter(Boolean)) {
    const forms = [digitsOf(word), word.replace(/(e?s)$/, ""), word.replace(/s$/, "")].filter(Boolean);
    const among = words => forms.some(form => words.includes(form));
    const key = keys.find(key => forms.some(form => key.values.has(form)));
    if (key) {
      forms.forEach(form => want(key, form));
    } else if (sizes && /^\d+$/.test(forms[0])) {
      want(sizes, forms[0]);
      absent.push(word);
    } else if (!among(fillers) && !among(headings) && !among(columnNames)) {
      const found = [word, ...forms].map(form => synonyms.get(form) ?? form).find(occurs);
      elsewhere.push(found ?? word);
    }
  }
  return {
    test: row => [...wanted].every(([key, values]) => values.includes(key.of(row))) && elsewhere.every(word => texts.get(row).includes(word)),
    unknown: [...absent, ...elsewhere.filter(word => !occurs(word))],
  };
}

function makeFilter(filter, listing) {
  const input = filter.querySelector("input"), { rows, heads } = listing;
  const wordsOf = cell => `${cell.textContent} ${aboutFamily.get(cell.textContent) ?? ""}`;
  const texts = new Map(rows.map(row => [row, [...row.cells].map(wordsOf).join(" ").toLowerCase()]));
  const headings = heads.flatMap(head => head.textContent.split(" "));
  const keys = heads.filter(head => "key" in head.dataset).map(head => {
    const column = head.cellIndex, of = row => digitsOf(textOf(row.cells[column]).toLowerCase());
    return { of, values: new Set(rows.map(of)), isSize: "quantity" in head.dataset };
  });
  const apply = () => {
    const { test, unknown } = matcher(input.value, keys, texts, headings);
    listing.keep(test);
    let note = "";
    if (unknown.length > 0) note = `: none has “${unknown.join("” or “")}”`;
    else if (listing.kept.length === 0) note = ": each word is in some row, but no row has them all";
    filter.querySelector("output").textContent = `${listing.kept.length} of ${rows.length} rows${note}`;
  };
  input.addEventListener("input", apply);
  apply();
  filter.hidden = false;
}

// The filters' words and the open folds are kept in the history, so that going back restores them.
function keepInHistory() {
  const inputs = [...document.querySelectorAll("input")], folds = [...document.querySelectorAll("details")];
  inputs.forEach((input, i) => { input.value = history.state?.words?.[i] ?? ""; });
  folds.forEach((fold, i) => { fold.open = history.state?.open?.[i] ?? false; });
  const save = () => history.replaceState({ words: inputs.map(input => input.value), open: folds.map(fold => fold.open) }, "");
  for (const type of ["input", "toggle", "hashchange"]) addEventListener(type, save, true);
}

// unfold opens the section or the figure that a link leads to, and the folds around it.
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  const folds = [...document.querySelectorAll("details:not([open])")].filter(fold => fold.contains(target) || fold.parentElement === target);
  folds.forEach(fold => { fold.open = true; });
  if (folds.length > 0) target.scrollIntoView();
}

// hintSideways says so above a box that is too narrow for what it holds.
function hintSideways(box) {
  const hint = element("p", box.matches(".panels") ? `${box.children.length} panels: scroll sideways →` : "The table scrolls sideways →");
  hint.className = "sideways";
  hint.hidden = true;
  box.before(hint);
  const observer = new ResizeObserver(() => { hint.hidden = box.scrollWidth <= box.clientWidth + 1; });
  [box, box.firstElementChild].forEach(watched => observer.observe(watched));
}

// A point's key is its row's place in the table of cells, before any sorting.
const cellRows = [...document.querySelectorAll("#cells tbody tr")];
const cellColumns = [...document.querySelectorAll("#cells thead th")].map(head => head.textContent);
const tip = document.getElementById("tip");
const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
ring.classList.add("pointed");
ring.setAttribute("r", 7);

function element(tag, ...children) {
  const e = document.createElement(tag);
  e.append(...children);
  return e;
}

// describe gives a point's own note, such as a dot's puzzle, or else the figures of its cell.
function describe(row, note) {
  const cell = name => row.cells[cellColumns.indexOf(name)];
  const value = (name, unit) => textOf(cell(name)) && `${textOf(cell(name))} ${unit}`;
  const interval = cell("time").querySelector("i")?.textContent;
  const lines = note ? [[note]] : interval ? [
    [value("moves", "moves"), `${textOf(cell("time"))} (${interval})`],
    [value("ratio", `the time of ${textOf(cell("baseline"))}`), value("over fewest", "the fewest moves")],
    [value("states", "states"), value("allocated", "allocated") || value("resident", "resident")],
    [textOf(cell("time")).includes("‡") && "‡ This solver is barred: do not deploy it."],
    [textOf(cell("time")).includes("†") && `† The answers are not confirmed. ${cell("answers").querySelector("i")?.textContent ?? ""}`],
  ] : [[textOf(cell("time"))]];
  return element("div", element("b", `${textOf(cell("solver"))}, size ${textOf(cell("size"))}`),
    ...lines.map(parts => element("span", parts.filter(Boolean).join(", "))));
}

function hideTip() {
  tip.hidden = true;
  ring.remove();
}

// showTip describes the point nearest to the pointer, and those that lie under it.
function showTip(event) {
  const reach = 26, together = 2.5, most = 5, gap = 14;
  const svg = event.target.closest?.(".panels svg");
  if (!svg) return hideTip();
  const toScreen = svg.getScreenCTM();
  const points = [...svg.querySelectorAll("[data-points]:not(.dim)")].reverse().flatMap(group => group.dataset.points.split("\t").filter(Boolean).map(text => {
    const [x, y, key, ...note] = text.split(" "), at = new DOMPoint(x, y).matrixTransform(toScreen);
    return { x, y, key, note: note.join(" "), at, distance: Math.hypot(at.x - event.clientX, at.y - event.clientY) };
  })).sort((a, b) => a.distance - b.distance);
  const [nearest] = points;
  if (!nearest || nearest.distance > reach) return hideTip();
  // A cell's marker is drawn over the dots, so it comes before them.
  const shown = points.filter(p => Math.hypot(p.x - nearest.x, p.y - nearest.y) <= together).sort((a, b) => Boolean(a.note) - Boolean(b.note));
  tip.replaceChildren(...shown.slice(0, most).map(p => describe(cellRows[p.key], p.note)));
  if (shown.length > most) tip.append(element("div", `and ${shown.length - most} more; the legend picks one out`));
  tip.hidden = false;
  ring.setAttribute("cx", nearest.x);
  ring.setAttribute("cy", nearest.y);
  svg.append(ring);
  const { x, y } = nearest.at, room = document.documentElement.clientWidth - tip.offsetWidth;
  tip.style.left = `${scrollX + Math.max(4, Math.min(x - tip.offsetWidth / 2, room - 4))}px`;
  tip.style.top = `${scrollY + (y > tip.offsetHeight + gap ? y - tip.offsetHeight - gap : y + gap)}px`;
}

// A legend's button keeps its line picked out, and pointing at one tries that.
function makeLegend(figure) {
  const buttons = [...figure.querySelectorAll(".legend button")];
  const show = tried => {
    const picked = buttons.filter(b => b === tried || b.ariaPressed === "true").map(b => b.value);
    for (const group of figure.querySelectorAll("[data-series]")) {
      group.classList.toggle("dim", picked.length > 0 && !picked.includes(group.dataset.series));
    }
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.ariaPressed = button.ariaPressed !== "true";
      show();
    });
    button.addEventListener("pointerenter", event => event.pointerType === "mouse" && show(button));
    button.addEventListener("pointerleave", () => show());
  }
}

keepInHistory();
unfold(location.hash);
addEventListener("hashchange", () => unfold(location.hash));
document.querySelectorAll("nav a").forEach(link => link.addEventListener("click", () => unfold(link.hash)));
for (const table of document.querySelectorAll("table")) {
  const listing = new Listing(table), filter = table.closest("section").querySelector(".filter");
  if (filter) makeFilter(filter, listing);
}
document.querySelectorAll(".scroll, .panels").forEach(hintSideways);
document.querySelectorAll("figure").forEach(makeLegend);
addEventListener("pointermove", showTip);
addEventListener("pointerdown", showTip);
addEventListener("keydown", event => event.key === "Escape" && hideTip());
