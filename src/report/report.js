"use strict";
// The page is complete without this: it adds the filter, and opens what a link or a print needs.
// The address says what is shown: "#q=WORDS" is a search, and any other names an element.
const filter = document.getElementById("filter");
const entries = [...document.querySelectorAll(".entry")];
const boxes = [...document.querySelectorAll("details")];
let texts;

function applyFilter(query) {
  if (!filter) return;
  filter.value = query;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length) {
    texts ??= entries.map((entry) =>
      [...entry.querySelectorAll("b, .name")].map((part) => part.textContent).join(" ").toLowerCase());
  }
  entries.forEach((entry, i) => {
    entry.hidden = !words.every((word) => texts[i].includes(word));
  });
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = !group.querySelector(".entry:not([hidden])");
    group.open ||= words.length > 0;
  }
  const shown = entries.filter((entry) => !entry.hidden).length;
  document.getElementById("matches").value = words.length ? `${shown} of ${entries.length}` : "";
}

const searched = () => new URLSearchParams(location.hash.slice(1)).get("q") ?? "";
const openBoxes = () => boxes.map((box) => box.open);
const reopen = (states) => boxes.forEach((box, i) => (box.open = states[i]));

function showAddress() {
  applyFilter(searched());
  const target = document.getElementById(searched() ? "interface" : location.hash.slice(1));
  if (!target) return;
  for (let box = target.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  target.scrollIntoView();
}

if (filter) {
  filter.parentElement.hidden = false;
  filter.addEventListener("input", () => {
    applyFilter(filter.value);
    history.replaceState(null, "", filter.value ? `#${new URLSearchParams({ q: filter.value })}` : "#interface");
  });
}

// The place that a link leaves is kept for Back.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.hash !== location.hash) {
    history.replaceState({ open: openBoxes(), top: scrollY }, "");
    location.hash = link.hash;
  }
  showAddress();
});

addEventListener("hashchange", () => {
  if (!history.state) return showAddress();
  applyFilter(searched());
  reopen(history.state.open);
  scrollTo(0, history.state.top);
});

// Paper gets all that the filter shows, less the tables that repeat another for one configuration.
addEventListener("beforeprint", () => {
  const states = openBoxes();
  addEventListener("afterprint", () => reopen(states), { once: true });
  for (const box of boxes) box.open ||= !box.matches(".more, .map details, .ledger.ok");
});

showAddress();
