"use strict";
document.body.classList.add("scripted");

// The text of a table's cell, without its aside.
const textOf = cell => cell?.firstChild?.textContent.trim() ?? "";

const multiples = { ns: 1, "µs": 1e3, ms: 1e6, s: 1e9, B: 1, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40, PiB: 2 ** 50, EiB: 2 ** 60 };

// valueOf reads a quantity as the tables write it, or gives NaN.
function valueOf(cell) {
  const parts = /^(?:n\^)?(-?[\d.]+(?:e-?\d+)?) ?([a-zµ]*)/i.exec(textOf(cell).replace("10^", "1e").replaceAll(",", ""));
  return parts ? parts[1] * (multiples[parts[2]] ?? 1) : NaN;
}

function makeSortable(table) {
  const body = table.tBodies[0], rows = [...body.rows], heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => head.addEventListener("click", () => {
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    heads.forEach(other => other.removeAttribute("aria-sort"));
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    if ("quantity" in head.dataset) {
      const values = new Map(rows.map(row => [row, valueOf(row.cells[column])]));
      // Rows with no value come last, whichever way the others go.
      rows.sort((a, b) => isNaN(values.get(a)) - isNaN(values.get(b)) || sign * (values.get(a) - values.get(b)) || 0);
    } else {
      rows.sort((a, b) => sign * textOf(a.cells[column]).localeCompare(textOf(b.cells[column])));
    }
    body.replaceChildren(...rows);
  }));
}

// digitsOf writes 1e12 and 10^12 in full, and leaves other words as they are.
function digitsOf(word) {
  const parts = /^(\d+)(?:\.(\d+))?e\+?(\d\d?)$/.exec(word.replace(/^10\^/, "1e"));
  return parts ? parts[1] + (parts[2] ?? "").padEnd(parts[3], "0") : word;
}

// matcher turns a query into a test of a row. A word that is a value of a key
// column is matched whole, and two of one column are alternatives. Any other
// word must be somewhere in the row.
function matcher(query, keys) {
  const wanted = new Map(), elsewhere = [];
  const want = (key, value) => wanted.set(key, [...wanted.get(key) ?? [], value]);
  const sizes = keys.find(key => key.isSize);
  query = ` ${query.toLowerCase()} `;
  for (const key of keys) {
    const phrases = [...key.values].filter(value => /[\s,]/.test(value)).sort((a, b) => b.length - a.length);
    for (const phrase of phrases) {
      if (query.includes(phrase)) want(key, phrase);
      query = query.replaceAll(phrase, " ");
    }
  }
  // 10,000 is one size, and 10,100 is two unless the table has the size 10100.
  query = query.replace(/(?<![\w^])\d{1,3}(?:[,\s_]\d{3})+\b/g, number => {
    const joined = number.replace(/\D/g, "");
    return /\D0/.test(number) || sizes?.values.has(joined) ? joined : number;
  });
  for (const word of query.split(/[\s,]+/).filter(Boolean)) {
    const value = digitsOf(word);
    const key = keys.find(key => key.values.has(value)) ?? (/^\d+$/.test(value) && sizes);
    if (key) want(key, value); else elsewhere.push(word);
  }
  return (row, text) => [...wanted].every(([key, values]) => values.includes(key.of(row))) && elsewhere.every(word => text.includes(word));
}

function makeFilter(section, filter) {
  const table = section.querySelector("table"), input = filter.querySelector("input"), rows = [...table.tBodies[0].rows];
  const texts = rows.map(row => [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase());
  const keys = [...table.querySelectorAll("[data-key]")].map(head => {
    const column = head.cellIndex, of = row => digitsOf(textOf(row.cells[column]).toLowerCase());
    return { of, values: new Set(rows.map(of)), isSize: "quantity" in head.dataset };
  });
  const apply = () => {
    const matches = matcher(input.value, keys);
    rows.forEach((row, i) => { row.hidden = !matches(row, texts[i]); });
    filter.querySelector("output").textContent = `${rows.filter(row => !row.hidden).length} of ${rows.length} rows`;
  };
  // The words are kept in the history, so that going back restores them with their rows.
  input.addEventListener("input", () => {
    apply();
    history.replaceState({ ...history.state, [section.id]: input.value }, "");
  });
  input.value = history.state?.[section.id] ?? "";
  addEventListener("pageshow", apply);
  filter.hidden = false;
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

function describe(row) {
  const cell = name => row.cells[cellColumns.indexOf(name)];
  const value = (name, unit) => textOf(cell(name)) && `${textOf(cell(name))} ${unit}`;
  const interval = cell("time").querySelector("i")?.textContent;
  const lines = interval ? [
    [value("moves", "moves"), `${textOf(cell("time"))} (${interval})`],
    [value("states", "states"), value("allocated", "allocated") || value("resident", "resident")],
    [textOf(cell("checked")) === "properties" && "† only this solver vouches for the answers"],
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
  const points = [...svg.querySelectorAll("[data-points]:not(.dim)")].reverse().flatMap(group => group.dataset.points.split(",").map(text => {
    const [x, y, key] = text.split(" ").map(Number), at = new DOMPoint(x, y).matrixTransform(toScreen);
    return { x, y, key, at, distance: Math.hypot(at.x - event.clientX, at.y - event.clientY) };
  })).sort((a, b) => a.distance - b.distance);
  const [nearest] = points;
  if (!nearest || nearest.distance > reach) return hideTip();
  const shown = points.filter(p => Math.hypot(p.x - nearest.x, p.y - nearest.y) <= together);
  tip.replaceChildren(...shown.slice(0, most).map(p => describe(cellRows[p.key])));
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

document.querySelectorAll("table").forEach(makeSortable);
document.querySelectorAll(".filter").forEach(filter => makeFilter(filter.closest("section"), filter));
document.querySelectorAll("figure").forEach(makeLegend);
addEventListener("pointermove", showTip);
addEventListener("pointerdown", showTip);
addEventListener("keydown", event => event.key === "Escape" && hideTip());
