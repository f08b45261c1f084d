// The panel beside the text: how much is done, how good the model is, and the latest answers.
"use strict";

function drawProgress(progress) {
  byId("file").textContent = progress.output;
  byId("count").textContent = grouped(progress.labeled_count);
  const skipped = progress.skipped_count ? `, ${grouped(progress.skipped_count)} skipped` : "";
  byId("total").textContent = `of ${counted(progress.text_count, "text")}${skipped}`;
  byId("restore").textContent = `Go through the ${counted(progress.skipped_count, "skipped text")}`;
  byId("command").textContent = `glossa train ${progress.kind} ${progress.output} --algorithm transfer -o Model.glossa`;
  byId("restore").hidden = !progress.skipped_count;

  const embedding = byId("embedding");
  const share = progress.embedded_share;
  embedding.hidden = share >= 1 && !progress.problem;
  embedding.firstChild.textContent = progress.problem ?? `The model has read ${percent(share)} of the texts.`;
  fill(embedding.lastChild, share);
  drawEstimate(progress);
}

function drawEstimate({ estimate, kind }) {
  byId("measure").textContent = kind === "tagger" ? "Texts tagged wholly right" : "Estimated accuracy";
  byId("estimate").hidden = !estimate;
  byId("trend").hidden = typeof estimate?.gain !== "number";
  if (!estimate) {
    byId("basis").textContent = "Every fourth text is drawn at random. Ten of those give a first figure.";
    return;
  }
  const [low, high] = estimate.interval;
  byId("accuracy").textContent = percent(estimate.accuracy);
  byId("interval").textContent = `probably ${percent(low)} to ${percent(high)}`;
  fill(byId("range"), estimate.accuracy).style.setProperty("--low", percent(low));
  byId("range").style.setProperty("--high", percent(high));
  byId("basis").textContent =
    `On ${grouped(estimate.sample_count)} answers that are a random sample of the texts. ` +
    "A chosen text counts only if the random draw reaches it too.";

  const points = Math.round(100 * estimate.gain);
  const gain = `The later half of your answers added ${points > 0 ? counted(points, "point") : "nothing measurable"}.`;
  byId("trend").textContent = estimate.has_leveled_off ? `More labels have stopped helping. ${gain}` : gain;
  byId("trend").classList.toggle("level", estimate.has_leveled_off);
}

let drawnAnswers = "";

/** Lists the latest answers. A click on one calls `reopen` with its row. */
function drawRecent(answers, reopen) {
  if (drawnAnswers === JSON.stringify(answers)) return;
  drawnAnswers = JSON.stringify(answers);
  byId("history").hidden = !answers.length;
  const buttons = answers.map(({ row, text, labels }) => {
    const button = element("button", "", element("bdi", "muted", text), element("bdi", "", labels.join(", ") || "no spans"));
    button.title = "Take this answer back, and give another";
    button.addEventListener("click", () => reopen(row));
    return button;
  });
  byId("recent").replaceChildren(...buttons);
}
