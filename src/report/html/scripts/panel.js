// Shows one row in the panel, with one of its cases.

const detail = byId("detail");
const narrowScreen = matchMedia("screen and (max-width: 800px)");
const LINES_AROUND_MARK = 2;

let openCell = null;
let openCase;
// Where the focus goes back to, if the panel was not opened from the grid.
let openedFrom = null;

// An empty part is hidden, with its heading.
function fill(id, text) {
  byId(id).textContent = text ?? "";
  byId(id).parentElement.hidden = text === null || text === undefined;
}

function failuresOf(row) {
  return [...row.cells].filter(isFailure);
}

// A cell outside the cases stands for the row's first failure. So does a case of a file that never ran.
function caseCellFor(cell) {
  const row = cell.parentElement;
  const hasRun = row.querySelector(".note ~ :not(.SKIP)") !== null;
  return isCase(cell) && hasRun ? cell : failuresOf(row)[0];
}

function excerptAround(line) {
  const lines = [...line.parentElement.children];
  const at = lines.indexOf(line);
  const first = Math.max(0, at - LINES_AROUND_MARK);
  const excerpt = element("ol", "", "listing excerpt");
  excerpt.style.counterReset = `line ${first}`;
  excerpt.append(...lines.slice(first, at + LINES_AROUND_MARK + 1).map((each) => each.cloneNode(true)));
  return excerpt;
}

function showRow(row) {
  byId("detail-name").textContent = nameCell(row).textContent;
  for (const part of [...fragmentOf(row).children]) byId(part.dataset.for).replaceChildren(...part.childNodes);

  const listing = detail.querySelector(".source .listing");
  for (const finding of detail.querySelectorAll(".finding[data-line]")) {
    finding.append(excerptAround(listing.children[finding.dataset.line - 1]));
  }
  byId("to-source").hidden = !listing;
}

function showInput(testCase) {
  fill("input", testCase?.input);
  byId("input-is-cut").hidden = !testCase?.is_cut;
  byId("copy").textContent = testCase?.is_cut ? "Copy this part" : "Copy";
}

function showVerdict(row, cell, messageHtml) {
  const verdict = (cell ?? row.querySelector("b")).classList[0];
  const line = byId("detail-verdict");
  line.replaceChildren(element("b", verdict, verdict), " ");
  if (!cell) return;

  line.append(openCase.name);
  if (openCase.is_hidden) line.append(" ", element("span", "◆ hidden", "is-hidden"));
  if (messageHtml) line.append(": ", fromEscapedHtml(messageHtml));
}

// With no cell, it clears the last case away.
function showCase(row, cell) {
  const place = cell ? cell.cellIndex - FIRST_CASE : -1;
  const { cases, texts } = data().results[row.dataset.row];
  const [time, memory, isWarm, ...textPlaces] = cases[place] ?? [];
  const [messageHtml, expected, actual, output, dialogue, cause] = textPlaces.map((at) => texts[at]);
  openCase = data().cases[place];

  showVerdict(row, cell, messageHtml);
  const hasRun = cell && !cell.matches(".SKIP");
  const usage = `${time} ms of CPU time, ${(memory / 1024).toFixed(1)} MiB`;
  byId("detail-usage").textContent = hasRun ? usage + (isWarm ? " (warm: without the start of the runtime)" : "") : "";
  showPicture(openCase);
  showInput(openCase);
  for (const [id, text] of Object.entries({ cause, expected, actual, dialogue, output })) fill(id, text);
}

function failureBeside(direction) {
  const failures = failuresOf(openCell.parentElement);
  if (direction > 0) return failures.find((cell) => cell.cellIndex > openCell.cellIndex);
  return failures.findLast((cell) => cell.cellIndex < openCell.cellIndex);
}

function showFailureCount() {
  const failures = failuresOf(openCell.parentElement);
  const at = failures.indexOf(openCell);
  byId("failures").hidden = failures.length === 0;
  byId("failure-count").textContent = at < 0 ? `Failures: ${failures.length}` : `Failure ${at + 1} of ${failures.length}`;
  byId("previous-failure").setAttribute("aria-disabled", !failureBeside(-1));
  byId("next-failure").setAttribute("aria-disabled", !failureBeside(1));
}

function showCell(cell) {
  const row = cell.parentElement;
  const caseCell = caseCellFor(cell);
  openCell?.classList.remove("open");
  openCell = caseCell ?? nameCell(row);
  openCell.classList.add("open");

  showRow(row);
  showCase(row, caseCell);
  showFailureCount();
  detail.scrollTop = 0;
}

function presentPanel() {
  grid.classList.add("beside-panel");
  if (narrowScreen.matches) detail.showModal();
  else detail.show();
  detail.focus();
  detail.scrollTop = 0;
}

function openPanel(cell, button = null) {
  // A button inside the panel is about to be replaced.
  if (!detail.contains(button)) openedFrom = button;
  showCell(cell);
  presentPanel();
  if (!narrowScreen.matches) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function closePanel() {
  detail.close();
  grid.classList.remove("beside-panel");
  openCell.classList.remove("open");
  [openedFrom, tabStop].find((each) => each?.getClientRects().length)?.focus();
}

function goToFailure(direction) {
  const cell = failureBeside(direction);
  if (!cell) return;
  showCell(cell);
  setTabStop(cell);
  if (!narrowScreen.matches) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function goToSource() {
  const marked = detail.querySelector(".source .marked");
  if (marked) marked.scrollIntoView({ block: "center" });
  else detail.querySelector(".source")?.scrollIntoView();
}

async function copyInput() {
  try {
    await navigator.clipboard.writeText(openCase.exact_input ?? openCase.input);
    byId("copy").textContent = "Copied";
  } catch {
    // A browser may refuse, as for a page that is served without HTTPS.
    getSelection().selectAllChildren(byId("input"));
    byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
}

const PANEL_KEYS = {
  ArrowLeft: () => showStep(play.at - 1),
  ArrowRight: () => showStep(play.at + 1),
  p: () => goToFailure(-1),
  n: () => goToFailure(1),
  s: goToSource,
};

detail.addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (!altKey && !ctrlKey && !metaKey) (PANEL_KEYS[key] ?? PANEL_KEYS[key.toLowerCase()])?.();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !detail.open) return;
  event.preventDefault();
  closePanel();
});

// A phone's Back button asks for this.
detail.addEventListener("cancel", closePanel);

narrowScreen.addEventListener("change", () => {
  if (!detail.open) return;
  detail.close();
  presentPanel();
});

grid.tBodies[0].addEventListener("click", ({ target }) => {
  const row = target.closest("tr");
  if (!row) return;
  const cell = target.closest("td, th") ?? nameCell(row);
  setTabStop(cell);
  openPanel(cell);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-row]");
  if (button) openPanel(nameCell(rows[button.dataset.row]), button);
});

byId("close").onclick = closePanel;
byId("previous-failure").onclick = () => goToFailure(-1);
byId("next-failure").onclick = () => goToFailure(1);
byId("to-source").onclick = goToSource;
byId("copy").onclick = copyInput;
