// Draws a case's picture, and steps through its optimal solution.

let play = { pictures: [], noun: "step", at: 0 };

function draw([lines, framed, highlighted, description]) {
  const tiles = [...lines.join("")].map((symbol) => (symbol === " " ? element("div", "") : element("div", symbol, "filled")));
  for (const place of framed) tiles[place].classList.add("framed");
  for (const place of highlighted) tiles[place].classList.add("highlighted");

  const picture = byId("picture");
  picture.style.gridTemplateColumns = `repeat(${[...lines[0]].length}, auto)`;
  picture.setAttribute("aria-label", description);
  picture.replaceChildren(...tiles);
}

function stepCaption(at, last) {
  if (at === 0) return `Start, ${last} ${play.noun}s`;
  return `${play.noun[0].toUpperCase()}${play.noun.slice(1)} ${at} of ${last}`;
}

function showStep(at) {
  const last = play.pictures.length - 1;
  if (at < 0 || at > last) return;
  play.at = at;
  draw(play.pictures[at]);
  byId("step").textContent = stepCaption(at, last);
  byId("back").setAttribute("aria-disabled", at === 0);
  byId("forward").setAttribute("aria-disabled", at === last);
  byId("steps").querySelectorAll("button").forEach((button, index) => button.setAttribute("aria-current", index + 1 === at ? "step" : "false"));
}

function stepItem([action], index) {
  const button = Object.assign(element("button", action), { tabIndex: -1, onclick: () => showStep(index + 1) });
  const item = element("li", "");
  item.append(button);
  return item;
}

function showPicture(testCase) {
  const { steps = [], noun = "step" } = testCase?.walkthrough ?? {};
  const pictures = testCase?.picture ? [testCase.picture, ...steps.map(([, picture]) => picture)] : [];
  play = { pictures, noun, at: 0 };

  byId("steps").replaceChildren(...steps.map(stepItem));
  byId("steps").parentElement.hidden = steps.length === 0;
  byId("play").hidden = pictures.length === 0;
  showStep(0);
}

byId("back").onclick = () => showStep(play.at - 1);
byId("forward").onclick = () => showStep(play.at + 1);
