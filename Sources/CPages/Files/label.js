// The page of `glossa label`. It moves to the next text only when the server has said that the answer is on disk.
"use strict";

const token = new URLSearchParams(location.search).get("token");
/** Names this tab, so that it keeps its text through a reload, and another tab gets another. */
const client = (sessionStorage.client ??= crypto.randomUUID());

let item = null;
let progress = null;
/** Which of the suggestions Enter accepts. */
let suggestionIndex = 0;
let isTagging = false;
let takesSeveral = false;
/** Whether a request that changes something is under way. Keys do nothing meanwhile. */
let isBusy = false;
/** Counts those requests, so that a slower refresh cannot bring back an older state. */
let changeCount = 0;
/** Whether the user has been told that the text was labelled elsewhere, so that the next answer replaces that. */
let isReplacing = false;
let isOffline = false;
/** The rows that this tab answered or skipped, oldest first. */
let trail = [];

const choices = new Choices({ pick, add, remove: (name) => send("remove-label", { name }) });
const editor = new SpanEditor(byId("text"), (name) => choices.indexOf(name), drawActions);

/** Asks for a change, and shows the state after it. Returns whether it was made. */
async function send(action, details) {
  if (isBusy) return false;
  isBusy = true;
  changeCount++;
  try {
    const state = await call(`api/${action}`, token, { client, ...details });
    showProblem(null);
    show(state, !action.endsWith("-label"));
    return true;
  } catch (error) {
    isReplacing = error.status === 409;
    showProblem(error.status ? `Not saved. ${error.message}` : "Not saved: Glossa has stopped. " + howToResume);
    return false;
  } finally {
    isBusy = false;
  }
}

const howToResume = "Your earlier answers are safe. Run the same command, and open the address that it prints.";

/** Fetches what the model has learned meanwhile. It never changes the text under the user's hands. */
async function refresh() {
  const changesBefore = changeCount;
  try {
    const state = await call("api/state", token, { client });
    if (isOffline) showProblem(null);
    isOffline = false;
    if (changeCount === changesBefore && !isBusy) show(state, !item);
  } catch (error) {
    isOffline = true;
    showProblem(error.status ? error.message : `Glossa has stopped. ${howToResume}`);
  }
  setTimeout(refresh, 1000);
}

function show(state, movesOn) {
  if (state.progress.labeled_count < progress?.labeled_count - 1) {
    const before = counted(progress.labeled_count, "answer");
    showProblem(`${progress.output} had ${before}, but another program has moved or changed it.`);
  }
  progress = state.progress;
  isTagging = progress.kind === "tagger";
  document.body.classList.toggle("tagging", isTagging);
  choices.labels = progress.labels;
  if (movesOn) {
    open(state.item, state.previous);
  } else if (!isTagging && !item?.suggestions.length && item && item.row === state.item?.row) {
    item = state.item;
    drawSuggestions();
  }
  choices.draw();
  drawProgress(progress);
  drawRecent(progress.recent, undo);
  drawActions();
}

/** Shows a text, with the answer that was taken back if there is one. */
function open(next, previous) {
  item = next;
  suggestionIndex = 0;
  isReplacing = false;
  if (previous?.labels.length > 1) takesSeveral = true;
  choices.ticked = new Set(takesSeveral ? previous?.labels : []);
  byId("sheet").hidden = byId("finder").hidden = !item;
  byId("end").hidden = Boolean(item);
  if (!item) return;
  const reason = item.is_random ? "Drawn at random" : "Chosen to teach the model";
  byId("reason").textContent = previous ? ["Your answer is taken back", ...previous.labels].join(" · ") : reason;
  byId("identifier").textContent = item.id ?? "";
  byId("text").classList.toggle("long", item.text.length > 320);
  byId("scroller").scrollTop = 0;
  byId("marking").hidden = !isTagging;
  byId("suggestions").hidden = byId("several").hidden = isTagging;
  if (isTagging) {
    editor.open(item.text, previous?.spans ?? item.spans.map((span) => ({ ...span, isSuggested: true })));
  } else {
    byId("text").textContent = item.text;
    drawSuggestions();
  }
}

function drawSuggestions() {
  const buttons = item.suggestions.map(({ label, probability }, index) => {
    const chance = [fill(element("span", "bar"), probability), element("span", "muted", percent(probability))];
    const button = element("button", "", ...choices.keyCap(label), element("bdi", "", label), ...chance);
    button.classList.toggle("current", index === suggestionIndex);
    button.title = label;
    button.addEventListener("click", () => pick(label));
    return button;
  });
  const title = element("span", "muted", buttons.length ? "The model suggests (↑ ↓ to choose)" : "No suggestion yet");
  byId("suggestions").style.setProperty("--count", choices.labels.length > 2 ? 3 : 2);
  byId("suggestions").replaceChildren(title, ...buttons);
}

function moveAmongSuggestions(step) {
  suggestionIndex = Math.max(0, Math.min(item.suggestions.length - 1, suggestionIndex + step));
  drawSuggestions();
}

/** What Enter would store, and the words that say so; null if nothing. */
function pendingAnswer() {
  if (!item) return null;
  if (isTagging) {
    const spans = editor.spans.map(({ start, end, label }) => ({ start, end, label }));
    return { answer: { spans }, words: spans.length ? `Confirm ${counted(spans.length, "span")}` : "No spans here" };
  }
  if (takesSeveral) {
    const labels = [...choices.ticked];
    return labels.length ? { answer: { labels }, words: `Save ${counted(labels.length, "label")}` } : null;
  }
  const best = item.suggestions[suggestionIndex]?.label;
  return best === undefined ? null : { answer: { labels: [best] }, words: "Accept suggestion" };
}

function drawActions() {
  const pending = pendingAnswer();
  byId("confirmation").textContent = pending?.words ?? (takesSeveral ? "Save" : "Accept suggestion");
  byId("confirm").disabled = !pending;
  byId("skip").disabled = byId("several").disabled = !item;
  byId("undo").disabled = !trail.length && !progress.recent.length;
  byId("several").setAttribute("aria-pressed", takesSeveral);
}

/** Answers or skips the text. */
async function finish(action, details, report) {
  const row = item?.row;
  if (!item || !(await send(action, { row, replace: isReplacing, ...details }))) return;
  trail.push(row);
  byId("status").textContent = report;
  drawActions();
}

function save(answer) {
  finish("answer", answer, `Saved ${answer.labels?.join(", ") ?? counted(answer.spans.length, "span")}`);
}

async function undo(row = trail.at(-1) ?? progress.recent[0]?.row) {
  if (row === undefined || !(await send("undo", { row }))) return;
  trail = trail.filter((other) => other !== row);
  byId("status").textContent = "Taken back";
  drawActions();
}

function pick(name) {
  if (!item) return;
  if (isTagging) {
    if (!editor.mark(name)) byId("status").textContent = "Select some words first";
  } else if (takesSeveral) {
    if (!choices.ticked.delete(name)) choices.ticked.add(name);
    choices.draw();
    drawActions();
  } else {
    save({ labels: [name] });
  }
}

async function add(name) {
  if (await send("add-label", { name })) pick(name);
}

const actions = {
  confirm: () => pendingAnswer() && save(pendingAnswer().answer),
  skip: () => finish("skip", {}, "Skipped"),
  undo: () => undo(),
  restore: () => send("restore", {}),
  several() {
    takesSeveral = !takesSeveral && !isTagging;
    choices.ticked.clear();
    choices.draw();
    drawActions();
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

function actionForKey(event) {
  // The digit row serves on layouts where its digits need Shift.
  const key = /^Digit\d$/.test(event.code) && event.key !== "/" ? event.code.at(-1) : event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return key === "z" ? actions.undo : null;
  // Enter presses a button that was reached with Tab.
  if (key === "enter") return event.target.closest("button") ? null : actions.confirm;
  const spanKeys = {
    arrowright: () => editor.move(1, event.shiftKey),
    arrowleft: () => editor.move(-1, event.shiftKey),
    backspace: () => editor.unmark(),
    delete: () => editor.unmark(),
    escape: () => editor.deselect(),
  };
  const suggestionKeys = { arrowdown: () => moveAmongSuggestions(1), arrowup: () => moveAmongSuggestions(-1) };
  const pageKeys = { z: actions.undo, x: actions.skip, m: actions.several, "/": () => choices.search.focus() };
  const name = choices.nameForKey(key);
  return pageKeys[key] ?? (item && (isTagging ? spanKeys : suggestionKeys)[key]) ?? (name && (() => pick(name)));
}

document.addEventListener("keydown", (event) => {
  const action = progress && actionForKey(event);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not label texts that nobody has read.
  if (!isBusy && (!event.repeat || event.key.startsWith("Arrow"))) action();
});
// A click leaves the selection and the focus where they are, so that the keys go on working.
document.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

refresh();
