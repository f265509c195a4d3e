// What every part of the page uses.

export const $ = (selector) => document.querySelector(selector);

/** The page's own words, in the seat's language. */
export const words = {};

/** An element. Children that are strings stay text; those that are null or false are left out. */
export function make(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Markdown that the server has rendered. Nothing else is ever read as HTML. */
export const rendered = (tag, text) => text && make(`${tag}.markdown`, { innerHTML: text.html });

/** What outlasts a reload. Each tab has its own, so two tabs can sit in two seats. */
export const kept = {
  get: (key, otherwise) => JSON.parse(sessionStorage.getItem(key)) ?? otherwise,
  set: (key, value) => sessionStorage.setItem(key, JSON.stringify(value)),
};

export async function ask(request) {
  const response = await fetch("/table", { method: "POST", body: JSON.stringify(request) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

export const tooLarge = (file) => file.size > 10 * 2 ** 20;

/** A file as the server takes it. */
export function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
