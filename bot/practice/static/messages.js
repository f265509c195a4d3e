// The chat: drawing messages, and bringing the changed ones into view.

import { openMenu } from "./dialogs.js";
import { $, make, rendered, words } from "./shared.js";

const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "secondary" };
const MARGIN = 8;
const SMALLEST_PICTURE = 240;
const drawn = new Map(); // by id: the element, and the JSON it was drawn from
let drawnFor = null;

/** Draws the messages that have changed. `press(message, customId, values)` is called for a button or a menu. */
export function showMessages({ messages, seat, place, language }, press) {
  const viewer = new URLSearchParams({ seat, place });
  const afresh = drawnFor !== `${viewer} ${language}`;
  drawnFor = `${viewer} ${language}`;
  for (const [id, { element }] of drawn) {
    if (afresh || !messages.some((message) => message.id === id)) {
      element.remove();
      drawn.delete(id);
    }
  }
  const changed = [];
  for (const message of messages) {
    const json = JSON.stringify(message);
    const before = drawn.get(message.id);
    if (before?.json === json) continue;
    const element = draw(message, viewer, press);
    if (before) before.element.replaceWith(element);
    else $("#messages").append(element);
    fit(element);
    drawn.set(message.id, { element, json });
    const onlyLostButtons = before && !message.rows.length && before.element.querySelector(".row");
    if (!onlyLostButtons || message.private) changed.push(element);
  }
  if (afresh) $("#updated").hidden = true;
  if (changed.length) reveal(afresh ? changed.slice(-1) : changed);
}

/** Shrinks a card's picture, so that its first line and its buttons are in view together. */
function fit(element) {
  const picture = element.querySelector(".picture");
  const excess = element.offsetHeight - $("#chat").clientHeight;
  if (!picture || excess <= 0) return;
  picture.style.setProperty("--tallest", `${Math.max(SMALLEST_PICTURE, picture.offsetHeight - excess)}px`);
}

/** Scrolls as many as fit into view, the newest first. If an edited card does not fit, a button leads to it. */
function reveal(elements) {
  const chat = $("#chat");
  const first = elements[0];
  const last = elements.at(-1);
  const bottom = last.offsetTop + last.offsetHeight + MARGIN - chat.clientHeight;
  chat.scrollTop = Math.min(bottom, last.offsetTop);
  $("#updated").hidden = first.offsetTop >= chat.scrollTop - MARGIN;
  $("#updated").onclick = () => reveal([first]);
}

function draw(message, viewer, press) {
  const file = (attachment) => drawFile(attachment, viewer);
  const element = make(
    "article.message",
    { id: `message-${message.id}`, tabIndex: -1 },
    message.typed && make("p.typed", {}, make("b", {}, message.user), " ", make("span", {}, message.typed)),
    make("img.avatar", { src: "icon.svg", alt: "" }),
    make("p.author", {}, make("b", {}, "Strayfire"), make("span.tag", {}, "APP"),
      message.edited && make("small", {}, words.edited)),
    rendered("div.content", message.content),
    message.embeds.map((embed) => drawEmbed(embed, file)),
    message.files.map(file),
    message.rows.map((row) =>
      make("div.row", {}, row.map((part) => drawComponent(part, (values) => press(message.id, part.custom_id, values))))),
    message.private && make("p.only-you", {}, words.private),
  );
  element.classList.toggle("private", message.private);
  return element;
}

function drawEmbed(embed, file) {
  const element = make(
    "div.embed",
    {},
    rendered("div.title", embed.title),
    rendered("div", embed.description),
    embed.fields.map(([name, value]) => make("div", {}, rendered("div.name", name), rendered("div", value))),
    embed.picture && file(embed.picture),
    embed.footer && make("small", {}, embed.footer),
  );
  element.style.borderColor = embed.colour;
  return element;
}

function drawFile({ name, alt, bytes, url, size }, viewer) {
  const href = `${url}?${viewer}`;
  if (!size) {
    const kilobytes = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "kilobyte" });
    return make("a.file", { href, download: name, title: words.download },
      make("span", {}, name), make("small", {}, kilobytes.format(Math.ceil(bytes / 1000))));
  }
  const picture = make("a.picture", { href, target: "_blank" },
    make("img", { src: href, alt, width: size[0], height: size[1] }));
  picture.style.setProperty("--shape", size[0] / size[1]);
  return picture;
}

function drawComponent(part, press) {
  const label = [part.emoji?.name, part.label].filter(Boolean).join(" ");
  if (part.url) return make("a.button.secondary", { href: part.url, target: "_blank", rel: "noreferrer" }, label);
  const element = make("button", { type: "button", disabled: Boolean(part.disabled) });
  element.dataset.id = part.custom_id;
  if (part.options) {
    element.className = "select";
    element.ariaHasPopup = "dialog";
    element.append(part.options.find((option) => option.default)?.label ?? part.placeholder ?? words.choose);
    element.onclick = () => openMenu(part, press);
  } else {
    element.className = `button ${STYLES[part.style]}`;
    element.append(label);
    element.onclick = () => press();
  }
  return element;
}
