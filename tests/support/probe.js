// Appended to a copy of a report. Replaces the page with JSON of what the browser laid out.
{
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const seen = {
    title: document.querySelector("h1").textContent,
    text: document.querySelector("main").textContent,
    verdict: document.querySelector(".verdict strong").textContent,
    sideways: document.documentElement.scrollWidth > innerWidth,
    scripts: document.scripts.length - 1,
    fetched: all("[src], [href]:not([href^='#'], [href^='data:'])").length,
    broken_links: all("a").filter((link) => !document.getElementById(link.hash.slice(1))).length,
    repeated_ids: all("[id]").length - new Set(all("[id]").map((element) => element.id)).size,
    banner: document.querySelector(".verdict").innerText,
    // The rule on the card that each line of the banner leads to.
    causes: all(".reasons a").map((link) => document.getElementById(link.hash.slice(1)).querySelector(".rule").textContent).join(" "),
    trend: all(".trend tr").map((row) => [...row.cells].map((cell) => cell.textContent).join("|")).join("\n"),
    // As the `pad` lines of an expectation, without the payload's name.
    cells: all("#headroom td[data-target]").map((cell) => {
      const [free, pad] = cell.textContent.match(/-?\d+/g).map(Number);
      const name = cell.parentElement.firstChild.textContent;
      return `${cell.dataset.target} ${name} ${pad} ${pad - free}`;
    }).join("\n") + "\n",
    spans: 0,
    worst_pixels: 0,
  };

  // The figures come from the text beside each bar, and the geometry from the layout.
  for (const box of all(".map details")) box.open = true;
  for (const map of all(".map")) {
    const lanes = all(".lane[data-target]", map);
    const figures = lanes.map((lane) => lane.querySelector(".sum").textContent.match(/\d+/g).map(Number));
    const scale = Math.max(...figures.flat());
    lanes.forEach((lane, i) => {
      const [used, pad] = figures[i];
      const bar = lane.querySelector(".bar").getBoundingClientRect();
      const hold = (pixels, bytes) => {
        seen.worst_pixels = Math.max(seen.worst_pixels, Math.abs(pixels - (bytes * bar.width) / scale));
      };
      let end = bar.left;
      for (const span of all(".bar span", lane)) {
        const box = span.getBoundingClientRect();
        seen.spans++;
        hold(box.width, span.dataset.bits / 8);
        if (span.matches(".free, .overflow")) {
          hold(box.left - bar.left, Math.min(used, pad));
          hold(box.width, Math.abs(pad - used));
        } else end = Math.max(end, box.right);
      }
      hold(end - bar.left, used);
      hold(bar.left - lanes[0].querySelector(".bar").getBoundingClientRect().left, 0);
    });
  }

  const input = document.getElementById("filter");
  const type = (words) => {
    input.value = words;
    input.dispatchEvent(new Event("input"));
    return all(".entry").filter((entry) => entry.checkVisibility()).map((entry) => (entry.querySelector("summary") ?? entry).textContent);
  };
  if (input) {
    seen.filtered = type(new URLSearchParams(location.search).get("filter")).join("\n");
    seen.unfiltered = type("").length;
  }
  document.body.textContent = "SEEN " + encodeURIComponent(JSON.stringify(seen)) + " ";
}
