// The box that commands are typed into, with its suggestions, its history and its attachments.

import { $, encoded, kept, make, tooLarge, words } from "./shared.js";

const COMMANDS_KEPT = 100;
const MOST_FILES = 2;
const box = $("#box");
const list = $("#suggestions");
let suggestions = [];
let marked = -1;
let asked = 0; // counts the requests for suggestions, so that a late answer is dropped
let recalled = 0; // how far back in the history the box is
let files = [];
let table;

/** `table.send(text, files)` tells whether it was taken; `table.suggest(text)` gives suggestions. */
export function startComposer(given) {
  table = given;
  write(kept.get("draft", ""));
}

export function showHint(text) {
  Object.assign($("#hint"), { textContent: text ?? "", hidden: !text });
}

/** Puts text in the box, to be typed on from. */
export function begin(text) {
  write(text);
  box.focus();
  suggest();
}

/** Adds a command to the history, as its newest. */
export function remember(text) {
  const others = kept.get("history", []).filter((earlier) => earlier !== text);
  kept.set("history", [...others, text].slice(-COMMANDS_KEPT));
  recalled = 0;
}

/** Sets the text of the box, which grows to hold it. */
function write(text) {
  if (box.value !== text) box.value = text;
  kept.set("draft", text);
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}

async function suggest() {
  const mine = ++asked;
  const wanted = box.value.trim() && box.selectionEnd === box.value.length;
  const found = wanted ? await table.suggest(box.value).catch(() => []) : [];
  if (mine === asked) offer(found);
}

/** Shows these suggestions, and no answer that is still on its way. */
function offer(found) {
  asked++;
  suggestions = found;
  list.replaceChildren(...found.map((suggestion, index) =>
    make("li", { id: `suggestion-${index}`, role: "option", onclick: () => take(suggestion) },
      make("b", {}, suggestion.label), suggestion.required && make("i", {}, words.required),
      make("small", {}, suggestion.detail))));
  list.hidden = !found.length;
  list.scrollTop = 0;
  box.ariaExpanded = found.length > 0;
  mark(-1);
}

/** Highlights one suggestion, or with -1 none. */
function mark(index) {
  marked = index;
  [...list.children].forEach((item, at) => (item.ariaSelected = at === index));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  box.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function take(suggestion) {
  offer([]);
  begin(suggestion.text);
  if (suggestion.attaches) $("#file").click();
}

/** Goes a `step` back in the history, or with -1 forward. */
function recall(step) {
  const history = kept.get("history", []);
  if (!recalled) kept.set("unsent", box.value);
  recalled = Math.max(0, Math.min(history.length, recalled + step));
  write(recalled ? history.at(-recalled) : kept.get("unsent", ""));
}

/** Makes these the attached files, each with a button that removes it. */
function attach(chosen) {
  files = chosen;
  $("#attachments").replaceChildren(...files.map((file) => {
    const remove = () => {
      attach(files.filter((other) => other !== file));
      $("#attach").focus();
    };
    return make("p", {}, make("span", {}, file.name),
      make("button", { type: "button", ariaLabel: `${words.detach}: ${file.name}`, onclick: remove }, "✕"));
  }));
}

box.oninput = () => {
  recalled = 0;
  write(box.value);
  showHint(null);
  mark(-1);
  suggest();
};

box.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const count = suggestions.length;
  const next = suggestions[Math.max(marked, 0)];
  if (event.isComposing || event.shiftKey) return;
  if (step && count) mark(marked < 0 && step < 0 ? count - 1 : (marked + step + count) % count);
  else if (step) recall(-step);
  else if (event.key === "Escape") offer([]);
  else if (event.key === "Tab" && next && next.text !== box.value) take(next);
  else if (event.key === "Enter" && marked >= 0) take(next);
  else if (event.key === "Enter") $("#composer").requestSubmit();
  else return;
  event.preventDefault();
};

box.onblur = () => offer([]);
list.onmousedown = (event) => event.preventDefault(); // the box keeps the focus, and a phone its keyboard

$("#composer").onsubmit = async (event) => {
  event.preventDefault();
  const text = box.value.trim();
  offer([]);
  if (!text) return;
  remember(text);
  // A command that is refused stays, with its files, to be corrected: a phone has no key to recall it.
  if (!(await table.send(text, await Promise.all(files.map(encoded))))) return;
  attach([]);
  if (box.value.trim() === text) write("");
};

$("#attach").onclick = () => $("#file").click();
$("#file").onchange = ({ target }) => {
  const chosen = [...target.files];
  target.value = "";
  if (!chosen.length) return;
  // A file that is chosen again, as after mending it, replaces its older self.
  const all = [...files.filter((file) => !chosen.some(({ name }) => name === file.name)), ...chosen];
  if (chosen.some(tooLarge)) return showHint(words["too-large"]);
  if (all.length > MOST_FILES) return showHint(words["too-many"]);
  showHint(null);
  attach(all);
  const text = box.value.trim();
  write(text.endsWith(":") ? `${text}"${chosen[0].name}" ` : `${text || words.attached} `);
  box.focus();
};
