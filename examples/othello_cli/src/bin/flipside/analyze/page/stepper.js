// Step n is the position before move n + 1. The last step is the end of the game.
const byId = (id) => document.getElementById(id);
const steps = JSON.parse(byId("steps").textContent);
const size = Math.sqrt(steps[0].squares.length);
// The squares of a longer line would hide each other's meaning.
const NUMBERED_MOVES = 10;
let shown = 0;

function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function drawSquare(step, index, showsLine) {
  const name = String.fromCharCode(97 + (index % size)) + (1 + Math.floor(index / size));
  const square = add(byId("board"), "div", "square");
  const place = showsLine ? step.line.slice(0, NUMBERED_MOVES).indexOf(name) : -1;
  square.dataset.square = name;
  square.classList.toggle("best", name === step.line[0]);
  square.classList.toggle("played", name === step.played && !showsLine);
  square.classList.toggle("last", name === steps[shown - 1]?.played);
  if (step.squares[index] !== "-") {
    add(square, "div", step.squares[index] === "X" ? "disc black" : "disc white");
  } else if (place >= 0) {
    add(square, "div", `disc future ${(place % 2 === 0) === step.blackMoves ? "black" : "white"}`, place + 1);
  } else if (!showsLine) {
    square.textContent = step.values[name] ?? "";
  }
}

function show(index) {
  shown = Math.max(0, Math.min(index, steps.length - 1));
  const step = steps[shown];
  const board = byId("board");
  board.replaceChildren();
  board.setAttribute("aria-label", `The board after move ${shown}`);
  add(board, "div", "edge");
  for (let x = 0; x < size; x++) add(board, "div", "edge", String.fromCharCode(97 + x));
  for (let square = 0; square < size * size; square++) {
    if (square % size === 0) add(board, "div", "edge", square / size + 1);
    drawSquare(step, square, byId("line").ariaPressed === "true");
  }
  const count = (disc) => step.squares.split(disc).length - 1;
  byId("count").textContent = `Black ${count("X")}, White ${count("O")}`;
  byId("caption").textContent = step.caption + (step.line.length ? ` Best line: ${step.line.slice(0, NUMBERED_MOVES).join(" ")}` : "");
  for (const element of document.querySelectorAll("[data-move]")) {
    element.classList.toggle("shown", Number(element.dataset.move) === shown + 1);
  }
}

const actions = {
  first: () => show(0),
  back: () => show(shown - 1),
  forward: () => show(shown + 1),
  last: () => show(steps.length - 1),
  mistake() {
    const marked = [...steps.keys()].filter((index) => steps[index].mark);
    show(marked.find((index) => index > shown) ?? marked[0] ?? shown);
  },
  line() {
    byId("line").ariaPressed = String(byId("line").ariaPressed !== "true");
    show(shown);
  },
};
const keys = { home: "first", arrowleft: "back", arrowright: "forward", end: "last", m: "mistake", l: "line" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const action = actions[keys[event.key.toLowerCase()]];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-move]");
  // A click that ends a selection of text is not for the board.
  if (!target || (!getSelection().isCollapsed && !target.closest(".top"))) return;
  event.preventDefault();
  show(Number(target.dataset.move) - 1);
  byId("board").scrollIntoView({ block: "nearest" });
});

steps.slice(0, -1).forEach((step, index) => {
  const button = add(byId("moves"), "button", step.mark ? "mistake" : "", `${index + 1}. ${step.played}${step.mark}`);
  button.dataset.move = index + 1;
});
byId("board").style.setProperty("--size", size);
byId("mistake").disabled = !steps.some((step) => step.mark);
add(document.body, "h2", "", "The whole game").after(byId("numbered"));
for (const element of document.querySelectorAll(".stepper")) element.hidden = false;
// The buttons list the moves too, so a phone has the table folded.
byId("table").open = innerWidth >= 600;
document.body.classList.add("stepping");
// A link such as review.html#step-30 opens at that move.
show(Number(location.hash.match(/^#step-(\d+)$/)?.[1] ?? 1) - 1);
