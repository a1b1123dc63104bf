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
  // What the user has restyled stays so.
  change("grass", {}, (own) => ({ ...style, ...own }));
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

  // The file server ends when no page has asked for it in an hour.
  setInterval(() => fetch("/alive").catch(() => {}), 60_000);
}
