extension HTML {
  /// Sorts and filters the tables, and shows a cell's examples. It copies nodes and never parses text.
  static let script: HTML = """

    const all = (selector, root = document) => [...root.querySelectorAll(selector)];

    for (const heading of all(".sortable th")) {
      heading.addEventListener("click", () => {
        const table = heading.closest("table");
        const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        for (const other of all("th", table)) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
        const value = (row) => Number(row.cells[heading.cellIndex].dataset.value);
        const compare = (a, b) =>
          heading.cellIndex ? value(a) - value(b) : a.dataset.name.localeCompare(b.dataset.name);
        table.tBodies[0].append(...all("tbody tr", table).sort((a, b) => direction * compare(a, b)));
      });
    }

    for (const field of all("input[type=search]")) {
      field.addEventListener("input", () => {
        for (const row of all("[data-name]", field.parentElement)) {
          row.hidden = !row.dataset.name.toLowerCase().includes(field.value.toLowerCase());
        }
      });
    }

    const menu = document.querySelector(".explorer select");
    const cells = all(".cells button");

    function show(cell) {
      if (![...menu.options].some((option) => option.value === cell.value)) {
        menu.add(new Option(cell.title, cell.value));
      }
      menu.value = cell.value;
      document.querySelector(".cells .selected")?.classList.remove("selected");
      cell.classList.add("selected");
      const examples = document.getElementById("examples");
      examples.replaceChildren(document.getElementById(`cell-${cell.value}`).content.cloneNode(true));
      examples.scrollTop = 0;
    }

    for (const cell of cells) cell.addEventListener("click", () => show(cell));
    menu?.addEventListener("change", () => show(cells[menu.value]));
    if (cells.length) show(cells[0]);

    """
}
