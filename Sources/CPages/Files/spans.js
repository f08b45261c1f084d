// Marks spans in a text, with the mouse or the keys.
//
// Places here are offsets in UTF-16, as the browser counts them, and in the order in which the text is stored,
// whichever way it is drawn. They become code points where they meet the server.
"use strict";

class SpanEditor {
  /** In order, each {start, end, label, isSuggested}, in code points. */
  spans = [];
  #text = "";
  #words = [];
  /** What a label's key would mark: {start, end}, or null. */
  #selected = null;
  /** The words at which a selection by keys began and ends. */
  #anchor = -1;
  #focus = -1;

  constructor(box, hueIndexOf, didChange) {
    Object.assign(this, { box, hueIndexOf, didChange });
    document.addEventListener("selectionchange", () => this.#readSelection());
    document.addEventListener("pointerup", (event) => {
      if (this.#readSelection() && !event.altKey) this.#widenToWords();
    });
    box.addEventListener("pointerdown", () => (this.#selected = null));
  }

  open(text, spans) {
    this.#text = text;
    this.#words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)]
      // An apostrophe may end a name, as in "Ann's", or stand before one, as in "d'Oslo".
      .flatMap(({ segment, index }) =>
        [...segment.matchAll(/['’]s$|['’]|[^'’\s]+/gu)].map((part) => ({
          start: index + part.index,
          end: index + part.index + part[0].length,
        })),
      );
    this.#focus = -1;
    this.#change(spans);
  }

  /** Gives the selection a label, in place of any spans that it touches. False if nothing is selected. */
  mark(label) {
    const span = this.#selectedSpan();
    if (span) this.#change([...this.#apartFrom(span), { ...span, label }]);
    return Boolean(span);
  }

  /** Removes the spans that the selection touches, or else the last one. */
  unmark() {
    const span = this.#selectedSpan();
    this.#change(span ? this.#apartFrom(span) : this.spans.slice(0, -1));
  }

  /** Selects the next word to the right (1) or the left (-1), or extends the selection to it. */
  move(direction, isExtending) {
    if (!this.#words.length) return;
    const step = this.box.matches(":dir(rtl)") ? -direction : direction;
    const isFirst = this.#focus < 0;
    this.#focus = isFirst ? 0 : Math.max(0, Math.min(this.#words.length - 1, this.#focus + step));
    if (!isExtending || !this.#selected) this.#anchor = this.#focus;
    const [first, last] = [this.#anchor, this.#focus].sort((one, other) => one - other);
    this.#select(this.#words[first].start, this.#words[last].end);
    const view = this.box.parentElement.getBoundingClientRect();
    const place = getSelection().getRangeAt(0).getBoundingClientRect();
    this.box.parentElement.scrollBy(0, Math.max(0, place.bottom - view.bottom) || Math.min(0, place.top - view.top));
  }

  deselect() {
    this.#selected = null;
    getSelection().removeAllRanges();
  }

  #change(spans) {
    this.spans = spans.toSorted((one, other) => one.start - other.start);
    this.deselect();
    this.box.replaceChildren(markedText(this.#text, this.spans, (span, words) => this.#markFor(span, words)));
    this.didChange();
  }

  #markFor(span, words) {
    const mark = tint(element("mark", span.isSuggested ? "suggested" : "", words), this.hueIndexOf(span.label));
    mark.dataset.label = span.label;
    mark.title = "Click to remove";
    mark.addEventListener("click", () => this.#selected || this.#change(this.#apartFrom(span)));
    return mark;
  }

  #apartFrom({ start, end }) {
    return this.spans.filter((span) => span.end <= start || span.start >= end);
  }

  /** The selection in code points: whole characters, without white space at its ends. */
  #selectedSpan() {
    if (!this.#selected) return null;
    const piece = this.#text.slice(this.#selected.start, this.#selected.end);
    if (!piece.trim()) return null;
    const characters = new Intl.Segmenter().segment(this.#text);
    const first = characters.containing(this.#selected.end - piece.trimStart().length);
    const last = characters.containing(this.#selected.start + piece.trimEnd().length - 1);
    const codePoints = (offset) => Array.from(this.#text.slice(0, offset)).length;
    return { start: codePoints(first.index), end: codePoints(last.index + last.segment.length) };
  }

  /** Keeps what is selected of the text, since the browser forgets it when the search field is entered. */
  #readSelection() {
    const selection = getSelection();
    if (!this.#text || selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(this.box)) return false;
    const range = selection.getRangeAt(0);
    const start = this.#offsetOf(range.startContainer, range.startOffset);
    const end = this.#offsetOf(range.endContainer, range.endOffset);
    this.#selected = start < end ? { start, end } : null;
    return start < end;
  }

  /** A place outside the text counts as its nearer end. */
  #offsetOf(node, offset) {
    const before = document.createRange();
    before.selectNodeContents(this.box);
    const side = before.comparePoint(node, offset);
    if (side === 0) before.setEnd(node, offset);
    return side < 0 ? 0 : before.toString().length;
  }

  #widenToWords() {
    const { start, end } = this.#selected;
    // Without spaces, where a word ends is a guess, and the user's choice stands.
    if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(this.#text.slice(start, end))) return;
    const first = this.#words.findIndex((word) => word.end > start);
    const last = this.#words.findLastIndex((word) => word.start < end);
    if (first < 0 || last < first) return;
    this.#anchor = first;
    this.#focus = last;
    this.#select(this.#words[first].start, this.#words[last].end);
  }

  #select(start, end) {
    this.#selected = { start, end };
    getSelection().setBaseAndExtent(...this.#placeOf(start), ...this.#placeOf(end));
  }

  /** The text node and the offset in it of a place in the text. */
  #placeOf(offset) {
    const walker = document.createTreeWalker(this.box, NodeFilter.SHOW_TEXT);
    let rest = offset;
    while (walker.nextNode() && rest > walker.currentNode.length) rest -= walker.currentNode.length;
    return [walker.currentNode, rest];
  }
}
