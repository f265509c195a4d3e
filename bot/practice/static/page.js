// The page as a whole: the seats, the places, the language and the guide, and the one way to the server.

import { begin, remember, showHint, startComposer } from "./composer.js";
import { showForm } from "./dialogs.js";
import { showMessages } from "./messages.js";
import { $, ask, kept, make, words } from "./shared.js";

const FACES = { gm: "🎲", spectator: "👀" };
const LOOK_EVERY = 2000; // ms; another tab may be playing another seat
let seat = kept.get("seat", "gm");
let place = kept.get("place", "server1");
let queue = Promise.resolve();
let pending = 0;
let shown = {};

/** Sends one request after those before it, and shows the answer. Tells whether it was taken. */
function act(request) {
  const sent = { ...request, seat, place };
  const quiet = request.do === "look";
  if (!quiet) document.body.ariaBusy = ++pending > 0;
  queue = queue.then(async () => {
    const view = await ask(sent).catch(() => null);
    if (!view) showHint(words.gone);
    else if (!quiet || $("#hint").textContent === words.gone) showHint(view.form ? null : view.hint);
    if (!quiet) document.body.ariaBusy = --pending > 0;
    if (view?.seat === seat && view.place === place) show(view);
    return Boolean(view?.taken);
  });
  return queue;
}

/** Acts unless a request is on its way, since a second tap would do the thing twice. */
const once = (request) => (pending ? Promise.resolve(false) : act(request));
const press = (message, custom_id, values) => once({ do: "press", message, custom_id, values });

function sit(id) {
  seat = id;
  kept.set("seat", id);
  return act({ do: "look" });
}

function go(id) {
  place = id;
  kept.set("place", id);
  showHint(null);
  return act({ do: "look" });
}

function show(view) {
  const differs = (...keys) => keys.some((key) => JSON.stringify(view[key]) !== JSON.stringify(shown[key]));
  const focused = document.activeElement;
  const inGuide = focused.closest("#guide");
  const inMessage = focused.closest(".message");
  if (differs("words")) showWords(view);
  if (differs("seat", "seats")) showSeats(view);
  if (differs("place", "places")) showPlaces(view);
  if (differs("guide")) showGuide(view.guide);
  showMessages(view, press);
  pointAt(view.guide.offers[0]);
  showForm(view.form, view.hint, (answers) => once({ do: "submit", ...answers }));
  if (!focused.isConnected && !view.form) {
    // What had the focus was drawn again, and a keyboard must not lose its place.
    const successor = inGuide ? $("#guide button") : inMessage && document.getElementById(inMessage.id);
    successor?.focus({ preventScroll: true });
  }
  shown = view;
}

function showWords(view) {
  Object.assign(words, view.words);
  document.documentElement.lang = view.language;
  document.title = `Strayfire · ${words.title}`;
  $("#box").placeholder = words.box;
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = words[element.dataset.word];
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = words[element.dataset.label];
  for (const element of document.querySelectorAll("button[data-label]")) element.title = element.ariaLabel;
  view.languages.forEach(({ id, name }, index) => {
    const button = $("#languages").children[index] ?? $("#languages").appendChild(make("button", { type: "button" }));
    Object.assign(button, { lang: id, ariaLabel: name, ariaPressed: id === view.language });
    button.textContent = id.toUpperCase();
    button.onclick = () => act({ do: "speak", language: id });
  });
}

function showSeats(view) {
  view.seats.forEach(({ id, name }, index) => {
    const button = $("#seats").children[index] ?? $("#seats").appendChild(make("button", { type: "button" }));
    Object.assign(button, { value: id, ariaLabel: name, title: name, ariaPressed: id === seat, onclick: () => sit(id) });
    button.replaceChildren(make("span.face", {}, FACES[id] ?? id), make("span.name", {}, name));
  });
}

function showPlaces(view) {
  view.places.forEach(({ id, name, title }, index) => {
    const button = $("#places").children[index] ?? $("#places").appendChild(make("button", { type: "button" }));
    Object.assign(button, { value: id, textContent: name, title, ariaPressed: id === place, onclick: () => go(id) });
  });
  const here = view.places.find(({ id }) => id === place);
  $("h1").textContent = here.title;
  $("#welcome p").textContent = here.intro;
  document.body.dataset.place = place;
}

function showGuide({ key, text, offers }) {
  $("#guide").dataset.step = key;
  $("#guide").replaceChildren(make("p", {}, text), make("div", {}, offers.map((offer) =>
    make("button", { type: "button", onclick: () => follow(offer) }, offer.label))));
}

/** Takes one of the guide's offers, from the seat that it is for. */
function follow(offer) {
  if (pending) return;
  if (offer.seat !== seat) sit(offer.seat);
  if (offer.text) {
    remember(offer.text);
    act({ do: "command", text: offer.text });
  } else {
    press(offer.message, offer.custom_id);
  }
}

/** Marks the real button that the guide speaks of. */
function pointAt(offer) {
  const meant = offer?.seat === seat ? offer : {};
  for (const control of document.querySelectorAll(".row > *")) {
    control.classList.toggle("suggested", meant.custom_id !== undefined && control.dataset.id === meant.custom_id);
  }
}

function switchGuide(on) {
  kept.set("guided", on);
  $("#guide-switch").ariaPressed = on;
  document.body.classList.toggle("guided", on);
}

$("#guide-switch").onclick = () => switchGuide(!kept.get("guided"));
$("#messages").onclick = ({ target }) => target.dataset.command && begin(`${target.dataset.command} `);
$("#chat").onwheel = $("#chat").ontouchmove = () => ($("#updated").hidden = true);
document.onkeydown = (event) => {
  if (event.key === "/" && !event.target.closest("textarea, dialog")) $("#box").focus();
};

switchGuide(kept.get("guided", true));
startComposer({
  send: (text, files) => once({ do: "command", text, files }),
  suggest: (text) => ask({ do: "suggest", seat, place, text }),
});
if (matchMedia("(hover: hover)").matches) $("#box").focus();
act({ do: "look" });
setInterval(() => document.hidden || pending || act({ do: "look" }), LOOK_EVERY);
