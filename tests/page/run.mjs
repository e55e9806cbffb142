// node run.mjs FLIPSIDE: steps through a review's page in headless Chromium, which must be on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "flipside-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const path = join(folder, "review.html");
// Black must pass before the last move.
const game = '[Black "</script><img src=x onerror=alert(1)>"]\n1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. e3';
execFileSync(process.argv[2], ["analyze", "-", "--depth=4", "--out", path], { input: game });
const page = readFileSync(path, "utf8");

// Runs `look` in the page, in a frame as wide as a phone, and returns its result.
function inBrowser(look, { scripts = true, dark = false } = {}) {
  const frame = `<iframe width=360 height=700 style="border:0" sandbox="allow-same-origin ${scripts ? "allow-scripts" : ""}"></iframe><pre></pre>
<script>const frame = document.querySelector("iframe");
frame.srcdoc = ${JSON.stringify(page).replaceAll("<", "\\u003c")};
frame.onload = () => document.querySelector("pre").append(btoa(JSON.stringify((${look})(frame.contentDocument, frame.contentWindow))));
</script>`;
  writeFileSync(path, frame);
  const flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  flags.push(`--user-data-dir=${join(folder, "profile")}`, `--blink-settings=preferredColorScheme=${dark ? 0 : 1}`, "--virtual-time-budget=5000");
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const dom = execFileSync("chromium", [...flags, "--dump-dom", pathToFileURL(path).href], { encoding: "utf8", stdio: "pipe" });
  return JSON.parse(atob(dom.match(/<pre>([^<]*)<\/pre>/)[1]));
}

const stepped = inBrowser((document, window) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const press = (key) => document.dispatchEvent(new window.KeyboardEvent("keydown", { key }));
  const click = (selector) => document.querySelector(selector).dispatchEvent(new window.MouseEvent("click", { bubbles: true, cancelable: true }));
  const discsAfter = (act, argument) => (act(argument), all("#board .disc:not(.future)").length);
  const valued = all(".square").filter((square) => /\d\.\d/.test(square.textContent)).map((square) => square.dataset.square);
  return {
    valued,
    byKeys: ["ArrowLeft", "ArrowRight", "ArrowRight", "End", "ArrowRight", "ArrowLeft", "Home"].map((key) => discsAfter(press, key)),
    byClicks: ["#forward", "#last", "#back", "#first", '#moves [data-move="5"]', '.column[data-move="3"]', 'tr[data-move="9"]'].map((selector) => discsAfter(click, selector)),
    afterThePass: document.getElementById("caption").textContent,
    mistake: (press("Home"), click("#mistake"), document.getElementById("caption").textContent),
    lineStartsAtTheBest: (click("#line"), document.querySelector(".best .future").textContent),
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    images: document.images.length,
    count: (press("End"), document.getElementById("count").textContent),
    smallestButton: Math.min(...all("#buttons button").flatMap((button) => [button.offsetWidth, button.offsetHeight])),
  };
});
assert.deepEqual(stepped.valued, ["d3", "c4", "f5", "e6"]);
assert.deepEqual(stepped.byKeys, [4, 5, 6, 13, 13, 12, 4]);
assert.deepEqual(stepped.byClicks, [5, 13, 12, 4, 8, 6, 12]);
assert.match(stepped.afterThePass, /^9\. White plays e3/);
assert.match(stepped.mistake, /\?\. b3 loses [\d.]+ discs .* Better was c4/);
assert.deepEqual([stepped.lineStartsAtTheBest, stepped.overflow, stepped.images], ["1", 0, 0]);
assert.match(stepped.count, /^Black \d+, White \d+$/);
assert.ok(stepped.smallestButton >= 44);

const look = (document, window) => ({
  visible: ["#numbered", ".graph", ".boards figure", "#table", "#board"].map((selector) => document.querySelector(selector).checkVisibility()),
  isDark: Number(window.getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 64,
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
});
assert.deepEqual(inBrowser(look, { scripts: false }), { visible: [true, true, true, true, false], isDark: false, overflow: 0 });
assert.deepEqual(inBrowser(look, { dark: true }), { visible: [true, true, true, true, true], isDark: true, overflow: 0 });
console.log("the page steps through its game, on a phone, in the dark and without scripts");
