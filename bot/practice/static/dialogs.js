// Menus and forms, which slide over the chat.

import { $, encoded, kept, make, rendered, tooLarge, words } from "./shared.js";

// Discord's numbers for the kinds of component.
const TEXT = 4;
const FILES = 19;
const RADIOS = 21;
const CHECKBOXES = 22;
const CHECKBOX = 23;

const PARAGRAPH = 2; // the style of a tall text box
const menu = $("#menu");
const dialog = $("#form");

menu.onclick = (event) => event.target === menu && menu.close();
menu.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const options = [...menu.querySelectorAll(".option")];
  options.at((options.indexOf(document.activeElement) + step) % options.length).focus();
};

/** Opens a menu. */
export function openMenu(part, press) {
  const several = part.max_values > 1;
  const pick = (values) => {
    menu.close();
    press(values);
  };
  const options = part.options.map((choice) => {
    const option = make("button.option", { type: "button", value: choice.value },
      [choice.emoji?.name, choice.label].filter(Boolean).join(" "),
      choice.description && make("small", {}, choice.description));
    if (several) option.ariaPressed = Boolean(choice.default);
    option.onclick = () => (several ? (option.ariaPressed = option.ariaPressed !== "true") : pick([choice.value]));
    return option;
  });
  const ticked = () => options.filter((option) => option.ariaPressed === "true").map((option) => option.value);
  menu.replaceChildren(make("div.sheet", {},
    heading("menu-title", part.placeholder ?? words.choose, () => menu.close()),
    make("div.options", {}, options),
    several && make("div.actions", {}, make("button.button.primary", { onclick: () => pick(ticked()) }, words.submit))));
  menu.showModal();
  options[0]?.focus();
}

/** Shows the seat's open form, or closes it if there is none. `submit({})` cancels it. */
export function showForm(form, hint, submit) {
  if (!form) {
    kept.set("form", null);
    return dialog.close();
  }
  if (!dialog.open || dialog.dataset.id !== form.id) drawForm(form, submit);
  if (hint) complain(hint);
}

function complain(text) {
  Object.assign(dialog.querySelector(".hint"), { textContent: text, hidden: false });
}

function drawForm(form, submit) {
  const draft = kept.get("form", {});
  const inputs = form.fields.map((field) => field.custom_id && inputFor(field, draft[field.custom_id]));
  const element = make("form.sheet", {},
    heading("form-title", form.title, () => submit({})),
    make("div.fields", {}, form.fields.map((field, index) =>
      inputs[index]
        ? make("label", {}, make(field.required ? "b.needed" : "b", {}, field.label),
          field.description && make("small", {}, field.description), inputs[index])
        : rendered("div", field.content))),
    make("p.hint", { role: "alert", hidden: true }),
    make("div.actions", {},
      make("button.button.secondary", { type: "button", onclick: () => submit({}) }, words.cancel),
      make("button.button.primary", {}, words.submit)));
  const answers = () => Object.fromEntries(form.fields.flatMap((field, index) => {
    const answer = inputs[index] && answerOf(field, inputs[index]);
    return answer === undefined ? [] : [[field.custom_id, answer]];
  }));
  element.oninput = () => kept.set("form", answers());
  element.onsubmit = async (event) => {
    event.preventDefault();
    const files = {};
    for (const input of element.querySelectorAll("[type=file]")) {
      if ([...input.files].some(tooLarge)) return complain(words["too-large"]);
      files[input.name] = await Promise.all([...input.files].map(encoded));
    }
    submit({ values: answers(), files });
  };
  dialog.oncancel = () => submit({});
  dialog.dataset.id = form.id;
  dialog.replaceChildren(element);
  dialog.showModal();
  inputs.find(Boolean)?.focus();
}

/** The element for a field, holding the `draft` that was typed before a reload, if any. */
function inputFor(field, draft) {
  const common = { name: field.custom_id, required: field.required ?? field.type !== CHECKBOX };
  const multiple = field.type === CHECKBOXES || field.max_values > 1;
  if (field.type === CHECKBOX) return make("input", { ...common, type: "checkbox", checked: draft ?? field.default });
  if (field.type === FILES) return make("input", { ...common, type: "file", multiple });
  if (field.type === TEXT) {
    return make(field.style === PARAGRAPH ? "textarea" : "input", {
      ...common,
      value: draft ?? field.value ?? "",
      placeholder: field.placeholder ?? "",
      maxLength: field.max_length ?? 4000,
      minLength: field.min_length ?? 0,
      autocomplete: "off",
    });
  }
  const chosen = draft ? [draft].flat() : field.options.filter((option) => option.default).map((option) => option.value);
  return make("select", { ...common, multiple },
    !multiple && make("option", { value: "" }, field.placeholder ?? words.choose),
    field.options.map(({ value, label }) => make("option", { value, selected: chosen.includes(value) }, label)));
}

/** What the server is sent for a field. Files are sent apart. */
function answerOf(field, input) {
  if (field.type === FILES) return undefined;
  if (field.type === CHECKBOX) return input.checked;
  if (field.type === TEXT) return input.value;
  const values = [...input.selectedOptions].map((option) => option.value).filter(Boolean);
  return field.type === RADIOS ? values[0] : values;
}

function heading(id, title, close) {
  return make("div.heading", {}, make("h2", { id }, title),
    make("button", { type: "button", ariaLabel: words.cancel, onclick: close }, "✕"));
}
