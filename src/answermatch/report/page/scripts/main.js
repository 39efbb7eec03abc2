const rows = await loadRows((loaded) => (byId("found").textContent = `Loading: ${rowsOf(loaded)}`));
const browser = new Browser(rows);
await pause();
const labelling = new Labelling(makeQueues(rows));

const rawSwitches = document.querySelectorAll("input.raw");
for (const box of rawSwitches) {
  box.addEventListener("change", () => {
    style.isRaw = box.checked;
    for (const other of rawSwitches) other.checked = style.isRaw;
    browser.redraw();
    if (byId("labelling").open) labelling.draw();
  });
}
document.body.classList.add("ready");
