// Sorts the grid, and moves through it by keyboard.

const grid = byId("grid");
const columns = byId("columns");
// In the order of the report, however they are sorted.
const rows = [...grid.tBodies[0].rows];
const FIRST_CASE = columns.querySelector(".note").cellIndex + 1;
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-15, 0],
  PageDown: [15, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

// The one cell at which Tab stops.
let tabStop = columns.cells[0];

function setTabStop(cell) {
  tabStop.removeAttribute("tabindex");
  tabStop = cell;
  cell.tabIndex = 0;
}

function focusCell(cell) {
  setTabStop(cell);
  cell.focus();
}

function isCase(cell) {
  return cell.cellIndex >= FIRST_CASE;
}

function isFailure(cell) {
  return isCase(cell) && !cell.matches(".AC, .SKIP");
}

function nameCell(row) {
  return row.querySelector(".name");
}

function shownRows() {
  return [...grid.tBodies[0].rows].filter((row) => !row.hidden);
}

function sortKey(cell) {
  if (isCase(cell)) return isFailure(cell) ? cell.className : `0${cell.className}`;
  return cell.dataset.key ?? cell.textContent;
}

function sortBy(header) {
  const before = header.getAttribute("aria-sort");
  // Scores start with the highest, and a case with its failures.
  const isDescending = before ? before === "ascending" : header.matches(".score, .case");
  const compare = header.matches(".rank, .score") ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;

  const keyed = rows.map((row) => ({ row, key: sortKey(row.cells[header.cellIndex]) }));
  // Empty cells come last either way.
  keyed.sort((a, b) => !a.key - !b.key || (isDescending ? -1 : 1) * compare(a.key, b.key));
  grid.tBodies[0].replaceChildren(...keyed.map(({ row }) => row));

  columns.querySelector("[aria-sort]").removeAttribute("aria-sort");
  header.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
}

function stepThrough(list, from, steps) {
  return list[Math.max(0, Math.min(list.length - 1, list.indexOf(from) + steps))];
}

// Some columns are not shown on a narrow screen, and some have no heading there.
function neighbour(cell, [down, right]) {
  const row = stepThrough([columns, ...shownRows()], cell.parentElement, down);
  const cells = [...row.cells].filter((each) => getComputedStyle(each).display !== "none");
  const nearest = cells.findLast((each) => each.cellIndex <= cell.cellIndex);
  return stepThrough(cells, nearest, right);
}

grid.addEventListener("keydown", (event) => {
  if (event.altKey) return;
  if (event.key in MOVES) focusCell(neighbour(tabStop, MOVES[event.key]));
  else if (event.key === "Enter" || event.key === " ") tabStop.click();
  else return;
  event.preventDefault();
});

columns.addEventListener("click", ({ target }) => {
  const header = target.closest("th");
  if (!header) return;
  focusCell(header);
  sortBy(header);
});
