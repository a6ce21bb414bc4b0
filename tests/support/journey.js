// Appended to a copy of a report. Takes a reader's steps, and replaces the page with JSON of what
// each step showed.
addEventListener("load", async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const input = document.getElementById("filter");
  const settle = () => new Promise((resolve) => setTimeout(resolve, 50));
  const move = async (action) => {
    await new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      action();
    });
    await settle();
  };
  const inView = (element) => {
    const top = element.getBoundingClientRect().top;
    return element.checkVisibility() && top >= 0 && top < innerHeight;
  };
  const view = () => {
    const target = document.getElementById(location.hash.slice(1));
    return {
      address: location.hash,
      filter: input.value,
      top: Math.round(scrollY),
      entries: all(".entry").filter((entry) => entry.checkVisibility()).length,
      open: all("details.entry[open]").map((entry) => entry.id).join(" "),
      in_view: target ? inView(target) : inView(input),
    };
  };

  await settle();
  const seen = { arrival: view() };
  if (!location.hash) {
    input.value = "wanted";
    input.dispatchEvent(new Event("input"));
    const entry = all("details.entry:not([hidden])").at(-1);
    entry.querySelector("summary").click();
    entry.scrollIntoView();
    seen.filtered = view();
    const link = entry.querySelector("td a");
    await move(() => link.click());
    seen.followed = view();
    await move(() => history.back());
    seen.back = view();
    await move(() => link.click());
    scrollTo(0, 0);
    link.click();
    await settle();
    seen.again = view();

    await move(() => document.querySelector("#headroom details td a").click());
    seen.map = view();
    seen.map.sum = document.querySelector(":target .sum").textContent;

    seen.without_address = all(".entry").filter((each) => each.querySelector(".self").hash !== `#${each.id}`).length;
    dispatchEvent(new Event("beforeprint"));
    seen.unprinted = all(".entry, .entry td").filter((each) => !each.checkVisibility()).length;
  }
  document.body.textContent = "SEEN " + encodeURIComponent(JSON.stringify(seen)) + " ";
});
