// What both pages share. Users' text enters a page only as text nodes and attributes, never as HTML.
"use strict";

const byId = (id) => document.getElementById(id);

/** A new element. Strings among its children become text. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const grouped = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Gives a node the hue of the label at `index`. Steps of the golden angle keep neighbours apart. */
function tint(node, index) {
  node.style.setProperty("--hue", (217 + 137.5 * index) % 360);
  return node;
}

function fill(node, share) {
  node.style.setProperty("--share", `${100 * share}%`);
  return node;
}

/**
 * The nodes of a text in which `mark` has wrapped each of some pieces, which are in order.
 * Their offsets count code points, as all of Glossa's JSON does.
 */
function markedText(text, pieces, mark) {
  const points = Array.from(text);
  const nodes = document.createDocumentFragment();
  let done = 0;
  for (const piece of pieces) {
    if (piece.start < done) continue;
    nodes.append(points.slice(done, piece.start).join(""));
    nodes.append(mark(piece, points.slice(piece.start, piece.end).join("")));
    done = piece.end;
  }
  nodes.append(points.slice(done).join(""));
  return nodes;
}

/** The server's JSON. A failure throws an error with the server's words and `status`, or with no status. */
async function call(path, token, body) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
  });
  const json = await response.json();
  if (!response.ok) throw Object.assign(new Error(json.error), { status: response.status });
  return json;
}

function showProblem(message) {
  byId("problem").textContent = message ?? "";
  byId("problem").hidden = !message;
}
