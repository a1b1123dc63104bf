// Runs before Neo4j Browser, which then finds these values in its own storage.
function setUp({ server, database, signsIn, plan, firstQuery, views, style }) {
  const change = (key, empty, changed) =>
    localStorage.setItem(`neo4j.${key}`, JSON.stringify(changed(JSON.parse(localStorage.getItem(`neo4j.${key}`)) ?? empty)));

  // A port can pass from one server's Browser to another's. A remembered password must not.
  if (localStorage.getItem("plangraph.server") !== server) localStorage.removeItem("neo4j.connections");
  localStorage.setItem("plangraph.server", server);

  const folder = `plangraph: ${plan}`;
  change("folders", [], (folders) => [{ id: folder, name: folder }, ...folders.filter(({ id }) => id !== folder)]);
  const ours = Object.entries(views).map(([name, content]) => ({ id: `${folder}/${name}`, folder, content }));
  change("documents", [], (saved) => [...ours, ...saved.filter(({ id }) => !ours.some((view) => view.id === id))]);
  const guide = document.currentScript.src.replace(location.hostname, "localhost").replace(/js$/, "html");
  change("guides", { currentGuide: null, remoteGuides: [] }, (guides) => ({
    ...guides,
    remoteGuides: [
      { identifier: guide, title: folder, currentSlide: 0 },
      ...guides.remoteGuides.filter(({ title, identifier }) => title !== folder && identifier !== guide),
    ],
  }));
  change("grass", {}, (stored) => restyled(style, stored, JSON.parse(localStorage.getItem("plangraph.style"))));
  localStorage.setItem("plangraph.style", JSON.stringify(style));
  // The views return nodes. `autoComplete` has Browser draw the links between them.
  change("settings", { allowCrashReports: false, allowUserStats: false, showWheelZoomInfo: false }, (settings) => ({
    ...settings,
    initCmd: firstQuery,
    autoComplete: true,
  }));
  // Browser's notice about usage reports would be untrue: this page can send none.
  change("udc", {}, (reports) => ({ ...reports, consentBannerShownCount: 5 }));

  const address = new URL(location);
  address.searchParams.set("dbms", server);
  if (database) address.searchParams.set("db", database);
  if (!signsIn) address.searchParams.set("preselectAuthMethod", "NO_AUTH");
  history.replaceState(null, "", address);

  const titleOf = (query) => query.split("\n")[0];
  presentPictures(Object.values(views).map(titleOf), titleOf(views.surroundings));
  // Browser fits a picture to its frame, and then lays the legend over the right edge. An arrow that passes under a
  // disc has to show through, or it would seem to start there.
  document.head.appendChild(document.createElement("style")).textContent =
    "div:has(> svg.neod3viz):has(~ * [data-testid=vizInspector]) { width: calc(100% - 300px) }" +
    "g.node circle.b-outline { fill-opacity: 0.82 }" +
    "g.node[data-centre] circle.ring { stroke: #ffc400 !important; stroke-width: 40px; opacity: 0.55 !important }";
  // Browser reads the guide's box only when a key is released, so it would miss a paste by mouse.
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[value-for]")) target.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true }));
  });
  // It then copies the text as it is into a string of the query.
  document.addEventListener("keyup", ({ target }) => {
    if (!target.matches("[value-for=item]")) return;
    for (const copy of document.querySelectorAll("[value-key=item]")) copy.textContent = target.value.replace(/['\\]/g, "\\$&");
  });
  // The file server ends when no page has asked for it in an hour.
  setInterval(() => fetch("/alive").catch(() => {}), 60_000);
}

// Browser stores the whole sheet. What differs from the one that it was last given is the user's, and stays.
function restyled(style, stored, lastGiven) {
  const sheet = { ...style };
  for (const [selector, rule] of Object.entries(stored)) {
    const given = lastGiven ? lastGiven[selector] : selector in style && rule;
    const own = Object.entries(rule).filter(([name, value]) => value !== given?.[name]);
    if (own.length) sheet[selector] = { ...style[selector], ...Object.fromEntries(own) };
  }
  return sheet;
}

// Browser has a button that enlarges a picture, but no setting. It styles by label, and no label can say which item
// was typed into the guide, so the first disc of the surroundings gets its halo here. The user's own queries are left alone.
function presentPictures(titles, titleOfSurroundings) {
  const seen = new WeakSet();
  const isNew = (element) => element && !seen.has(element) && seen.add(element);
  const runs = (frame, title) => frame.querySelector("[data-testid=frameCommand]")?.textContent.trim().startsWith(title);
  new MutationObserver(() => {
    const frame = document.querySelector("[data-testid=frame] svg.neod3viz")?.closest("[data-testid=frame]");
    if (isNew(frame) && titles.some((title) => runs(frame, title))) frame.querySelector("[title=Fullscreen]")?.click();
    const [first, second] = frame?.querySelectorAll("g.node") ?? [];
    if (isNew(first?.parentNode) && second && runs(frame, titleOfSurroundings)) first.dataset.centre = "";
  }).observe(document.documentElement, { childList: true, subtree: true });
}
