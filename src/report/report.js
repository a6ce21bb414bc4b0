"use strict";
// The page is complete without this: it adds the filter, and opens what a link or a print needs.
const filter = document.getElementById("filter");
const entries = [...document.querySelectorAll(".entry")];
let texts;

function applyFilter() {
  texts ??= entries.map((entry) =>
    [...entry.querySelectorAll("b, summary code, .name")].map((part) => part.textContent).join(" ").toLowerCase());
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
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

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  if (target.hidden) {
    filter.value = "";
    applyFilter();
  }
  for (let box = target.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  target.scrollIntoView();
}

if (filter) {
  filter.parentElement.hidden = false;
  filter.addEventListener("input", applyFilter);
}
addEventListener("hashchange", reveal);
addEventListener("beforeprint", () => {
  for (const box of document.querySelectorAll("details.finding, .map details")) box.open = true;
});
reveal();
