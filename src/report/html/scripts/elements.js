// Finds and makes elements, and reads what the page stores.

const byId = (id) => document.getElementById(id);

function element(tag, text, className) {
  return Object.assign(document.createElement(tag), { textContent: text }, className ? { className } : {});
}

// Only for what the judge has escaped. Every other text of the report enters the page through textContent.
function fromEscapedHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

let parsedData;

function data() {
  parsedData ??= JSON.parse(byId("data").textContent);
  return parsedData;
}

// What the panel says of a row, whichever case is open.
function fragmentOf(row) {
  return fromEscapedHtml(byId(`row-${row.dataset.row}`).textContent);
}
