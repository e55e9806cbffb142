// Draws the board, and takes the player's moves.
import init, { Board } from "./pkg/rules.js";
import { ask } from "./engine.js";

const [COLUMNS, ROWS] = [[..."abcdefgh"], [..."12345678"]];
/** The computer takes at least this many milliseconds, so that your own move can be seen. */
const PAUSE = 400;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const DISCS = { X: "black", O: "white", "-": "empty" };

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} text */
const say = (text) => void (byId("status").textContent = text);

await init();
let board = new Board();
let search = new AbortController();
const isYourTurn = () => board.is_blacks_turn() === (byId("side").value === "Black");

const squares = Array.from({ length: 64 }, (_, index) => {
  const square = document.createElement("button");
  const [x, y] = [index % 8, index >> 3];
  square.id = COLUMNS[x] + ROWS[y];
  square.tabIndex = square.id === "d3" ? 0 : -1;
  square.onfocus = () => squares.forEach((other) => (other.tabIndex = other === square ? 0 : -1));
  square.onclick = () => {
    if (!isYourTurn() || !board.legal().includes(square.id)) return;
    board.play(square.id);
    update();
  };
  square.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    const [right, down] = ARROWS[event.key];
    squares[((x + right) & 7) + 8 * ((y + down) & 7)].focus();
    event.preventDefault();
  };
  return square;
});

/** @param {Float64Array} [values] */
function draw(values) {
  const discs = board.position().slice(0, 64);
  const legal = isYourTurn() ? board.legal() : [];
  const best = Math.max(...(values ?? []).filter(Number.isFinite));
  squares.forEach((square, index) => {
    const isLegal = legal.includes(square.id);
    const value = isLegal ? values?.[index] : undefined;
    square.className = discs[index];
    square.classList.toggle("legal", isLegal);
    square.classList.toggle("last", square.id === board.last());
    square.classList.toggle("best", value === best);
    square.textContent = value?.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 }) ?? "";
    square.ariaLabel = `${square.id}, ${isLegal ? "legal" : DISCS[discs[index]]} ${square.textContent}`;
  });
  const [black, white] = ["X", "O"].map((disc) => discs.split(disc).length - 1);
  byId("score").textContent = `Black ${black}, White ${white}`;
  // White has nothing to take back after the computer's first move.
  byId("undo").disabled = black + white <= (byId("side").value === "Black" ? 4 : 5);
  if (board.legal().length === 0) return say(black === white ? "A draw." : `${black > white ? "Black" : "White"} wins.`);
  const pass = board.has_just_passed() ? `${isYourTurn() ? "The computer" : "You"} had to pass. ` : "";
  say(pass + (isYourTurn() ? "Your move." : "The computer is thinking."));
}

/** Gives up any search, draws the board, and asks the engine for what comes next. */
async function update() {
  search.abort();
  const { signal } = (search = new AbortController());
  draw();
  if (board.legal().length === 0 || (isYourTurn() && !byId("values").checked)) return;
  const level = isYourTurn() ? undefined : byId("level").value;
  const pause = new Promise((resolve) => setTimeout(resolve, level ? PAUSE : 0));
  try {
    const [answer] = await Promise.all([ask({ position: board.position(), level }, signal), pause]);
    signal.throwIfAborted();
    if (typeof answer !== "string") return draw(answer);
    board.play(answer);
    update();
  } catch (error) {
    if (!signal.aborted) say(`The engine failed (${error}). Reload the page to try again.`);
  }
}

/** @param {string} textContent */
const label = (textContent) => Object.assign(document.createElement("span"), { textContent });
byId("columns").append(...COLUMNS.map(label));
byId("rows").append(...ROWS.map(label));
byId("board").append(...squares);
for (let level = 1; level <= 10; level++) byId("level").append(new Option(`${level}`, `${level}`, false, level === 3));
byId("side").onchange = byId("level").onchange = byId("values").onchange = update;
byId("undo").onclick = () => {
  do board.undo();
  while (!isYourTurn() && board.last());
  update();
};
byId("new").onclick = () => ((board = new Board()), update());
update();
