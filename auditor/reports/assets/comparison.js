"use strict";
// Sorts and filters the index. Without this script the table is simply complete.

const table = document.getElementById("comparison");
const filters = document.getElementById("filters");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function sortBy(column) {
  const sign = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const sorted = [...rows].sort((...pair) => {
    const [a, b] = pair.map((row) => row.cells[column].dataset.sort);
    if (a === "" || b === "") return (a === "") - (b === ""); // what is unknown comes last either way
    return sign * (column === 0 ? collator.compare(a, b) : a - b);
  });
  table.tBodies[0].append(...sorted);
}

function filter() {
  const { words, verdict, shown } = filters.elements;
  const wanted = folded(words.value).split(/\s+/);
  for (const row of rows) {
    const text = folded(row.textContent);
    row.hidden = !(["", row.dataset.verdict].includes(verdict.value) && wanted.every((word) => text.includes(word)));
  }
  const count = rows.filter((row) => !row.hidden).length;
  shown.value = shown.dataset.wording.replace("{shown}", count).replace("{total}", rows.length);
}

headings.forEach((heading, column) => {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(column));
  heading.append(button);
});
table.classList.add("sortable");
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
filters.hidden = false;
filter();
