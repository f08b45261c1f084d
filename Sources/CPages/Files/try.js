// The page of `glossa serve`: it answers a text as it is typed, and shows why.
"use strict";

let models = [];
/** Counts the questions, so that a slow answer cannot replace a later one. */
let questionCount = 0;

const ask = (path, body) => call(path, byId("token").value.trim(), body);
const card = (title, ...children) => element("section", "card", element("h2", "", title), ...children);
const signed = (number) => (number < 0 ? "" : "+") + number.toFixed(2);

function reading(text, pieces, mark) {
  return Object.assign(element("p", "reading", markedText(text, pieces, mark)), { dir: "auto" });
}

function rankingCard(answer) {
  const ranked = Object.entries(answer.probabilities).sort((one, other) => other[1] - one[1]);
  const cells = ranked.slice(0, 5).flatMap(([label, probability]) => [
    element("bdi", "", label),
    fill(element("div", "bar"), probability),
    element("span", "muted", percent(probability)),
  ]);
  return card(answer.label === null ? "Too unsure to give a label" : "Label", element("div", "ranking", ...cells));
}

function explanationCard(text, { words, label, rival }) {
  const strongest = words.reduce((most, word) => Math.max(most, Math.abs(word.contribution)), 1e-9);
  const marked = reading(text, words, (word, piece) => {
    const mark = element("mark", word.contribution < 0 ? "against" : "for", piece);
    mark.title = signed(word.contribution);
    return fill(mark, Math.abs(word.contribution) / strongest);
  });
  const key = `Blue words speak for ${label}, and orange ones ${rival ? `for ${rival}` : "against it"}.`;
  return card("Why", marked, element("p", "muted", key));
}

/** The spans, or each token's tag or lemma where the model marks none. */
function wordsCard(text, answer, model) {
  const marksSpans = model.kind !== "lemmatizer" && model.tag_scheme !== "plain";
  const labelOf = (piece) => piece.label ?? piece.tag ?? piece.lemma;
  const pieces = marksSpans ? answer.spans : answer.tokens;
  const labels = [...new Set(pieces.map(labelOf))].sort();
  const marked = reading(text, pieces, (piece, words) => {
    const mark = tint(element("mark", "", words), labels.indexOf(labelOf(piece)));
    mark.dataset.label = labelOf(piece);
    return mark;
  });
  const reasons = (marksSpans ? pieces : []).slice(0, 20).map((span) => {
    const features = answer.tokens.find((token) => token.start === span.start)?.explanation?.features ?? [];
    const why = features.slice(0, 3).map((feature) => `${feature.name} ${signed(feature.contribution)}`);
    const verdict = `: ${span.label}, ${percent(span.probability)}. ${why.join(", ")}`;
    return element("p", "muted", element("bdi", "", span.text), verdict);
  });
  return card(marksSpans ? counted(pieces.length, "span") : "Words", marked, ...reasons);
}

async function showAnswer() {
  const model = models[byId("model").selectedIndex];
  if (!model) return;
  const facts = [model.kind, model.algorithm, counted(model.labels.length, "label"), model.metadata.description];
  byId("about").textContent = facts.filter(Boolean).join(" · ");
  const text = byId("text").value;
  const question = ++questionCount;
  const cards = [];
  let problem = null;
  try {
    if (text.trim()) {
      const explain = !["gazetteer", "lemmatizer"].includes(model.kind);
      const [answer] = (await ask("v1/predict", { model: model.name, texts: [text], explain })).predictions;
      if (answer.probabilities) cards.push(rankingCard(answer));
      if (answer.explanation) cards.push(explanationCard(text, answer.explanation));
      if (answer.tokens) cards.push(wordsCard(text, answer, model));
    }
  } catch (error) {
    problem = error.status ? error.message : "The server does not answer.";
  }
  if (question !== questionCount) return;
  showProblem(problem);
  byId("answer").replaceChildren(...cards);
}

async function loadModels() {
  try {
    ({ models } = await ask("v1/models"));
    byId("model").replaceChildren(...models.map((model) => element("option", "", model.name)));
    await showAnswer();
  } catch (error) {
    if (error.status === 401) byId("token").hidden = false;
    showProblem(error.status === 401 ? "This server needs its token. Enter it above." : error.message);
  }
}

let typingPause;
byId("text").addEventListener("input", () => {
  clearTimeout(typingPause);
  typingPause = setTimeout(showAnswer, 120);
});
byId("model").addEventListener("change", showAnswer);
byId("token").addEventListener("input", loadModels);
loadModels();
