// The three dialogs: sizes and variants, the link, and the worksheet.

import { add, addButton } from "./elements.js";

const PAGES = { pupils: "Pupils' sheet", key: "Answer key", both: "Sheet and key" };

const dialog = document.getElementById("dialog");
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

export const closeDialog = () => dialog.close();

function open(title, className) {
  dialog.replaceChildren();
  dialog.className = className;
  const body = add(dialog, "div", "body");
  const head = add(body, "header");
  add(head, "h2", "", title).id = "dialog-title";
  addButton(head, "close", "Close").addEventListener("click", closeDialog);
  if (!dialog.open) dialog.showModal();
  return body;
}

function checkbox(parent, words, checked) {
  const label = add(parent, "label", "switch");
  const box = Object.assign(add(label, "input"), { type: "checkbox", checked });
  add(label, "span", "", words);
  return box;
}

function field(parent, value) {
  return Object.assign(add(parent, "input"), { value, autocapitalize: "off", spellcheck: false });
}

const capital = (words) => words[0].toUpperCase() + words.slice(1);
const quoted = (word) => (/\s/.test(word) ? `"${word.replaceAll('"', "")}"` : word);

// A text field between two buttons. `stepped` gives its text after a step of 1 or -1.
function stepper(parent, label, value, stepped) {
  const caption = add(parent, "label", "", label);
  const row = add(parent, "div", "row");
  const [smaller, input, larger] = [addButton(row, "smaller", "−"), field(row, value), addButton(row, "larger", "+")];
  caption.htmlFor = input.id = `setting-${parent.children.length}`;
  for (const [button, step] of [[smaller, -1], [larger, 1]]) {
    button.setAttribute("aria-label", capital(button.dataset.action));
    button.addEventListener("click", () => (input.value = stepped(input.value, step)));
  }
  return input;
}

// The control for one typed setting. Returns a function that gives its value as text.
function control(parent, setting, value, maps) {
  if (setting.type === "switch") {
    const box = checkbox(parent, setting.label, /^(true|yes|1)$/i.test(value));
    return () => (box.checked ? "yes" : "no");
  }
  let input;
  if (setting.type === "number") {
    const within = (n) => Math.min(Math.max(n, setting.least ?? 0), setting.most ?? Infinity);
    input = stepper(parent, setting.label, value, (text, step) => (/^-?\d{0,9}$/.test(text) ? within(+text + step) : text));
    input.inputMode = "numeric";
  } else if (setting.type === "choice") {
    input = add(add(parent, "label", "", setting.label), "select");
    const choices = setting.choices.includes(setting.usual) ? setting.choices : ["", ...setting.choices];
    for (const choice of choices) input.add(new Option(choice || "usual", choice, false, choice === value));
  } else {
    input = field(add(parent, "label", "", setting.label), value);
  }
  if (setting.type === "map") {
    const list = Object.assign(add(parent, "datalist"), { id: `maps-${parent.children.length}` });
    list.append(...maps.map((name) => new Option(name)));
    input.setAttribute("list", list.id);
  }
  return () => input.value.trim();
}

// The fields for a game's size or start. Returns functions, each of which gives some of the words.
function sizeFields(sheet, form, now) {
  const parts = [];
  const given = now.words ?? [];
  if (form.fields.length && given.length <= form.fields.length && !now.arguments.includes("=")) {
    form.fields.forEach((setting, index) => {
      const value = control(sheet, setting, given[index] ?? setting.usual, form.maps);
      parts.push(() => quoted(value() || setting.usual));
    });
  } else if (form.arguments) {
    // The arguments have several forms, or any length, so they share one field.
    const words = form.arguments.toLowerCase().replaceAll(" |", ", or").replace(/[[\]]/g, "");
    // Only sizes change: not a set such as 1,3,4, nor a code such as 0.77.
    const stepped = (text, step) => text.replace(/[\d.,]+/g, (n) => (/^\d{1,9}$/.test(n) ? Math.max(+n + step, 1) : n));
    const size = stepper(sheet, `Size or start (${words})`, now.arguments || form.usual, stepped);
    parts.push(() => size.value);
  }
  return parts;
}

// The same for its other settings, for who moves first and for misère play.
function ruleFields(sheet, form, now) {
  const parts = [];
  for (const setting of form.options) {
    const { flag, usual } = setting;
    const value = control(sheet, setting, String(now.options[flag] ?? usual), form.maps);
    if (setting.type === "switch") {
      parts.push(() => {
        const isOn = value() === "yes";
        if (isOn === (usual === true)) return "";
        return isOn ? flag : `--no-${flag.slice(2)}`;
      });
    } else {
      parts.push(() => (value() && value() !== usual ? `${flag}=${quoted(value())}` : ""));
    }
  }
  if (form.players.length) {
    const setting = { type: "choice", label: "Who moves first", choices: form.players, usual: form.mover };
    const mover = control(sheet, setting, now.mover ?? form.mover);
    parts.push(() => (mover() === form.mover ? "" : `--to-move=${quoted(mover().toLowerCase())}`));
  }
  if (form.misere) {
    const box = checkbox(sheet, "Misère: whoever would have lost wins", now.misere);
    parts.push(() => (box.checked ? "--misere" : ""));
  }
  return parts;
}

// `form` says what the game offers, and `now` what was chosen. `ask` gives Python the new words.
// Returns what takes its refusal; the dialog then stays open.
export function changeDialog(game, form, now, ask) {
  const body = open("Change the game", "change");
  const choices = add(body, "div", "choices");
  const sheet = add(body, "form");
  const [sizes, rules] = [sizeFields(sheet, form, now), ruleFields(sheet, form, now)];
  const problem = add(sheet, "p", "problem");
  problem.setAttribute("role", "alert");
  const wordsOf = (parts) => parts.map((part) => part().trim()).filter(Boolean);
  for (const words of form.choices.length > 1 ? form.choices : []) {
    // A choice replaces the settings that any of the choices names, and keeps the rest.
    const isKept = (word) => !form.choices.some((choice) => choice.split(/[ =]/).includes(word.split("=")[0]));
    const button = addButton(choices, "choice", words.replaceAll("--", "") || "Usual");
    const kept = () => wordsOf(rules).filter((word) => (word.includes("=") ? isKept(word) : !words.includes(word)));
    button.addEventListener("click", () => ask([game, words, ...kept()].filter(Boolean).join(" ")));
  }
  addButton(sheet, "ready", "Play").type = "submit";
  sheet.addEventListener("submit", (event) => {
    event.preventDefault();
    ask([game, ...wordsOf([...sizes, ...rules])].join(" "));
  });
  return (words) => {
    problem.textContent = words;
    problem.scrollIntoView({ block: "nearest" });
  };
}

async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    input.select(); // a page that came by plain http has no clipboard
    return document.execCommand("copy");
  }
}

// `ask` asks Python for the link, with hints or without. Returns what takes its answer.
export function shareDialog(hints, ask) {
  const body = open("Link to this position", "share");
  const code = add(body, "div", "code");
  code.setAttribute("role", "img");
  code.setAttribute("aria-label", "QR code of the link");
  const row = add(body, "div", "row");
  const link = Object.assign(field(row, ""), { readOnly: true, ariaLabel: "The link" });
  const said = add(body, "p", "", "Making the link…");
  said.setAttribute("role", "status");
  async function copied() {
    said.textContent = (await copy(link)) ? "The link is copied." : "Press Copy, or select the link.";
    if (!code.firstChild) said.append(" It is too long for a QR code.");
    if (/^(localhost|127\.|\[::1)/.test(location.hostname)) said.append(" It works on this machine only.");
  }
  addButton(row, "copy", "Copy").addEventListener("click", copied);
  if (hints !== "off") {
    const box = checkbox(body, "Hide Hint and Why from whoever opens it", hints === "hidden");
    box.addEventListener("change", () => ask(!box.checked));
  }
  ask(hints === "on");
  return (news) => {
    if (!news.share) return (said.textContent = news.words);
    code.innerHTML = news.share.code;
    link.value = news.share.url;
    if (dialog.open) copied();
  };
}

// `ask` asks Python for the sheet with a seed. Returns what takes its answer.
export function worksheetDialog(ask) {
  const body = open("Worksheet", "worksheet");
  const row = add(body, "div", "row");
  const part = add(row, "select");
  part.setAttribute("aria-label", "Pages");
  let pages = {};
  const [print, other] = [addButton(row, "worksheet", "Print"), addButton(row, "shuffle", "Other puzzles")];
  const said = add(body, "p");
  said.setAttribute("role", "status");
  const frame = Object.assign(add(body, "iframe"), { title: "The worksheet", sandbox: "allow-same-origin allow-modals" });
  let seed = 0;
  function next() {
    said.textContent = "Finding puzzles…";
    row.hidden = frame.hidden = true;
    ask((seed += 1));
  }
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    const zoom = Math.min(frame.clientWidth / page.documentElement.scrollWidth, 1) || 1;
    add(page.head, "style", "", `@media screen { html { zoom: ${zoom} } }`);
  });
  part.addEventListener("change", () => (frame.srcdoc = pages[part.value]));
  print.addEventListener("click", () => frame.contentWindow.print());
  other.addEventListener("click", next);
  next();
  return (news) => {
    said.textContent = news.worksheet ? "" : news.words;
    row.hidden = frame.hidden = !news.worksheet;
    pages = news.worksheet ?? {};
    const chosen = part.value;
    part.replaceChildren(...Object.keys(pages).map((name) => new Option(PAGES[name], name, false, name === chosen)));
    frame.srcdoc = pages[part.value] ?? "";
  };
}
