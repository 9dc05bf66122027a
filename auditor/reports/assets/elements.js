// The verifier's wording and building blocks. Every value enters the page as a text node.

const DATA = JSON.parse(document.getElementById("profiles").textContent);
const SUITS = { D: "♦", H: "♥", S: "♠", C: "♣" };

const say = (key, values = {}) => DATA.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const decimal = (number) => String(number).replace(".", DATA.decimal);
const grouped = (count) => count.toLocaleString(document.documentElement.lang);
const hashName = (name) => `SHA${name.slice(3, 6)}`;

/** `kind` is a tag with its classes, as in "p.mark.pass". Children that are false or missing are left out. */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.classList.add(...classes);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const paragraph = (...sentences) => element("p", sentences.filter(Boolean).join(" "));
const remark = (key, values) => element("p", element("small", say(key, values)));
const marked = (outcome, key, values) => element(`p.mark.${outcome}`, say(key, values));
const step = (key, ...children) => element("li", element("h2", say(key)), ...children);

/** A list of [label, value] pairs. */
function pairs(...rows) {
  const entry = ([label, value]) => [element("dt", label), element("dd", element("code", String(value)))];
  return element("dl", rows.filter(Boolean).flatMap(entry));
}

function card(name) {
  const suit = SUITS[name.at(-1)];
  return element(/[DH]$/.test(name) ? "span.card.red" : "span.card", suit ? `${name.slice(0, -1)}${suit}\ufe0e` : name);
}

const spaced = (names) => names.split(" ").flatMap((name) => [card(name), " "]);
