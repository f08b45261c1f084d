// The labels as buttons: their keys, their counts, and the search among them.
"use strict";

class Choices {
  /** A label keeps its key, since labels keep their order. Z, X and M are the page's own. */
  static keys = [..."1234567890qwertyuiopasdfghjklcvbn"];

  /** Each is {name, count}. */
  labels = [];
  /** The names that are ticked, where a text is being given several. */
  ticked = new Set();
  /** What the search shows, and which of those Enter takes. */
  #matches = [];
  #current = 0;
  /** What the buttons were last drawn from. */
  #drawn = "";

  /** `actions` has pick(name), add(name) and remove(name). */
  constructor(actions) {
    this.actions = actions;
    this.search = byId("search");
    this.search.addEventListener("input", () => {
      this.#current = 0;
      this.draw();
    });
    this.search.addEventListener("keydown", (event) => this.#handleSearchKey(event));
  }

  indexOf(name) {
    return this.labels.findIndex((label) => label.name === name);
  }

  nameForKey(key) {
    return this.labels[Choices.keys.indexOf(key)]?.name;
  }

  /** The label's key as an element, in a list that is empty if it has none. */
  keyCap(name) {
    const key = Choices.keys[this.indexOf(name)];
    return key ? [element("kbd", "", key.toUpperCase())] : [];
  }

  draw() {
    const typed = this.search.value.trim();
    // Drawing the same again would take the focus, or a click, from a button.
    const source = JSON.stringify([this.labels, [...this.ticked], typed, this.#current]);
    if (source === this.#drawn) return;
    this.#drawn = source;
    this.#matches = this.#find(typed);
    const most = this.labels.reduce((count, label) => Math.max(count, label.count), 1);
    const nodes = this.#matches.map((label) => this.#button(label, most));
    if (typed) nodes[this.#current]?.firstChild.classList.add("current");
    if (!nodes.length) nodes.push(element("p", "muted", "Type a name above to make the first label."));
    byId("choices").classList.toggle("many", this.labels.length > 16);
    byId("choices").replaceChildren(...nodes);
    if (typed) nodes[this.#current]?.scrollIntoView({ block: "nearest" });
  }

  /** The labels that have every typed word, best first, and then the typed name as a new one. */
  #find(typed) {
    if (!typed) return this.labels;
    const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").replace(/[\s_-]+/g, " ").toLowerCase();
    const wanted = plain(typed);
    const rank = ({ name }) => (plain(name) === wanted ? 0 : plain(name).startsWith(wanted) ? 1 : 2);
    const found = this.labels
      .filter(({ name }) => wanted.split(" ").every((word) => plain(name).includes(word)))
      .sort((one, other) => rank(one) - rank(other));
    const exists = found.some(({ name }) => name.toLowerCase() === typed.toLowerCase());
    return exists ? found : [...found, { name: typed, isNew: true }];
  }

  #button(label, most) {
    const button = element("button", "pick");
    const choice = element("div", "choice", button);
    button.addEventListener("click", () => this.#take(label));
    if (label.isNew) {
      button.classList.add("new");
      button.append(element("bdi", "", `New label “${label.name}”`));
      return choice;
    }
    // A long name may break after its underscores.
    const parts = label.name.split(/(?<=_)/).flatMap((part) => [part, element("wbr")]);
    button.append(...this.keyCap(label.name), element("bdi", "", ...parts), element("span", "muted", grouped(label.count)));
    button.setAttribute("aria-pressed", this.ticked.has(label.name));
    tint(fill(button, label.count / most), this.indexOf(label.name));
    if (label.count === 0) {
      const remove = element("button", "remove", "×");
      remove.title = remove.ariaLabel = `Remove the unused label ${label.name}`;
      remove.addEventListener("click", () => this.actions.remove(label.name));
      choice.append(remove);
    }
    return choice;
  }

  #take(label) {
    this.#endSearch();
    (label.isNew ? this.actions.add : this.actions.pick)(label.name);
  }

  #endSearch() {
    this.search.value = "";
    this.search.blur();
    this.#current = 0;
    this.draw();
  }

  #handleSearchKey(event) {
    event.stopPropagation();
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      this.#current = Math.max(0, Math.min(this.#matches.length - 1, this.#current + step));
      this.draw();
    } else if (event.key === "Enter" && this.search.value.trim()) {
      this.#take(this.#matches[this.#current]);
    } else if (event.key === "Escape" || event.key === "Enter") {
      this.#endSearch();
    }
  }
}
