// Narrows the grid to the rows that match a search, failed a case, or are in a group.

const search = byId("search");
const rowTexts = new Map();
const sourceTexts = new Map();

// What a list narrowed the grid to, if any: its `title`, and whether it `holds` a row.
let subset = null;

// Without case or accents. Hangul falls into its letters, so a syllable matches while it is being typed.
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function rowText(row) {
  if (!rowTexts.has(row)) {
    const cells = row.querySelectorAll(".name, .id, .kind, .note");
    rowTexts.set(row, folded([row.dataset.words, ...[...cells].map((cell) => cell.textContent)].join("\n")));
  }
  return rowTexts.get(row);
}

function sourceText(row) {
  if (!sourceTexts.has(row)) {
    const lines = fragmentOf(row).querySelectorAll(".listing li");
    sourceTexts.set(row, folded([...lines].map((line) => line.textContent).join("\n")));
  }
  return sourceTexts.get(row);
}

// A verdict is written in capitals, since "re" and "wa" are also parts of names.
function hasWord(row, word) {
  if (/^(AC|WA|TLE|MLE|OLE|RE|CE|JE|MISSING|UNFINISHED)$/.test(word)) return row.querySelector("b").textContent === word;
  return rowText(row).includes(folded(word)) || (byId("in-source").checked && sourceText(row).includes(folded(word)));
}

function narrowGrid() {
  const words = search.value.split(/\s+/).filter(Boolean);
  for (const row of rows) {
    const isInSubset = !subset || subset.holds(row);
    row.hidden = !(isInSubset && words.every((word) => hasWord(row, word)));
  }
  if (tabStop.parentElement.hidden) setTabStop(columns.cells[0]);

  const reasons = [subset?.title, words.length > 0 && `“${words.join(" ")}”`].filter(Boolean);
  byId("filter").hidden = reasons.length === 0;
  byId("filter-text").textContent = `${shownRows().length} of ${rows.length}: ${reasons.join(", ")}`;
  byId("scroller").scrollTop = 0;
  selectTab(byId("results-tab"));
}

function narrowTo(chosen) {
  subset = chosen;
  search.value = "";
  narrowGrid();
}

function showWhoFailed(button) {
  const column = FIRST_CASE + Number(button.dataset.case);
  narrowTo({ title: `failed ${button.textContent}`, holds: (row) => isFailure(row.cells[column]) && !row.cells[column].matches(".JE") });
  const cell = shownRows()[0].cells[column];
  setTabStop(cell);
  openPanel(cell);
}

function showGroup(group) {
  const members = new Set([...group.querySelectorAll("[data-row]")].map((button) => button.dataset.row));
  narrowTo({ title: group.querySelector(".title").textContent, holds: (row) => members.has(row.dataset.row) });
  focusCell(nameCell(shownRows()[0]));
}

search.oninput = narrowGrid;
byId("in-source").onchange = narrowGrid;

search.onkeydown = (event) => {
  // Enter also ends a syllable in an input method.
  if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  selectTab(byId("results-tab"));
  const [first] = shownRows();
  if (first) focusCell(nameCell(first));
};

byId("show-all").onclick = () => {
  narrowTo(null);
  tabStop.focus();
};

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
  search.select();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-case]")) showWhoFailed(target);
  if (target.matches(".narrow")) showGroup(target.closest("article"));
});
