const rows = await loadRows((loaded) => (byId("found").textContent = `Loading: ${rowsOf(loaded)}`));
const labels = new Labels(rows);
const accuracy = new Accuracy(labels);
await pause();
const browser = new Browser(rows, labels, accuracy);
const labelling = about.has_verdicts ? new Labelling(labels, accuracy) : null;

// The other panels do not count this browser's labels, so neither do the rows that their figures open.
function markAsGraded() {
  if (document.body.classList.contains("labelled") === labels.any) return;
  document.body.classList.toggle("labelled");
  const warning = "These figures leave out the labels given in this browser. To count them here, export them and give --labels.";
  for (const note of document.querySelectorAll(".stale")) note.textContent = labels.any ? warning : "";
  for (const link of document.querySelectorAll("section:not(:has(#live)) a[data-rows]")) {
    link.setAttribute("href", hashOf(changed(viewOf(link.getAttribute("href")), { labels: labels.any && "off" })));
  }
}

function show() {
  markAsGraded();
  labelling?.show();
  return browser.show();
}

const rawSwitches = document.querySelectorAll("input.raw");
for (const box of rawSwitches) {
  box.addEventListener("change", () => {
    style.isRaw = box.checked;
    for (const other of rawSwitches) other.checked = style.isRaw;
    browser.redraw();
    if (labelling?.queue) labelling.draw();
  });
}
await pause();
await address.start(show);
labels.onChange = show;
document.body.classList.add("ready");
