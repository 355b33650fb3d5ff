// The tabs, the theme, and the page's start.

/** The class of each tab, or nothing where the page does not hold what the tab needs. */
const TABS = {
  explore: Explore,
  fill: !game.isCut && FillOrder,
  learn: !game.isCut && Learn,
  play: !game.isCut && Play,
  plot: game.plot && (game.plot.heaps ? HeapPlot : LostPlot),
  code: Code,
};

/** The tabs that have been opened. Each stays as it was left. */
const modes = new Map();
const storedTab = new Stored("sessionStorage", `tab ${fingerprint}`);
const storedTheme = new Stored("localStorage", "theme");

/** @type {(name: string) => void} */
function openTab(name) {
  if (!modes.has(name)) modes.set(name, new TABS[name]());
  view.mode?.leave();
  view.mode = modes.get(name);
  storedTab.set(name);

  for (const tab of byId("modes").children)
    tab.setAttribute("aria-pressed", tab.dataset.mode === name);
  Object.assign(document.body.dataset, { tab: name, pane: view.mode.pane });
  byId("notice").textContent = view.mode.pane === "board" ? notice(name !== "explore") : "";
  byId("controls").replaceChildren(...view.mode.controls);
  byId("legend").textContent = legend();
  paint(true);
}

/** @type {(theme: "dark" | "light") => void} */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  byId("theme").textContent = theme === "dark" ? "Light theme" : "Dark theme";
}

/** @type {() => string} */
function legend() {
  const { period, preperiod } = game.period ?? {};
  return sentences([
    view.mode.legend?.(),
    "The solid arrow is the chosen move.",
    preperiod < nodes.length &&
      `A bar starts each repeat of the period, ${period} from heap ${preperiod}.`,
  ]);
}

function start() {
  const { name, about, recurrence, plan } = game;
  const texts = { name, about, recurrence, plan };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  document.title = name;
  buildRules();

  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  setTheme(storedTheme.get() ?? (prefersDark ? "dark" : "light"));
  byId("theme").addEventListener("click", () => {
    setTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    storedTheme.set(document.documentElement.dataset.theme);
  });

  for (const tab of byId("modes").children) {
    tab.disabled = !TABS[tab.dataset.mode];
    tab.addEventListener("click", () => openTab(tab.dataset.mode));
  }
  if (!game.plot) byId("modes").querySelector("[data-mode=plot]").remove();
  openTab(TABS[storedTab.get()] ? storedTab.get() : "explore");

  // A phone reports a resize whenever its address bar slides away, though the room stays the same.
  const room = () => `${innerWidth} ${byId("work").offsetHeight}`;
  let fitted = room();
  addEventListener("resize", () => {
    if (room() !== fitted) paint(true);
    fitted = room();
  });
}

start();
