for (const box of document.querySelectorAll(".table")) {
  const body = box.querySelector("tbody");
  const headings = [...box.querySelectorAll("th")];

  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const numeric = heading.classList.contains("number");
    const sorted = heading.getAttribute("aria-sort");
    const descending = sorted ? sorted === "ascending" : numeric;
    const sign = descending ? -1 : 1;
    const compare = (a, b) => {
      if (!numeric) return sign * a.textContent.localeCompare(b.textContent);
      // "No data" goes last in both directions.
      const missing = ("order" in b.dataset) - ("order" in a.dataset);
      return missing || sign * (a.dataset.order - b.dataset.order) || 0;
    };
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
  }));

  const filter = box.querySelector("input");
  if (filter) {
    filter.hidden = false;
    filter.addEventListener("input", () => {
      const words = filter.value.toLowerCase().split(/\s+/);
      for (const row of body.rows) {
        row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
      }
    });
  }
}
