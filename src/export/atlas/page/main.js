// Shows the page that the address names: the cards, #level=NAME or #connections.

let cardsScroll = 0;

function showAddress() {
  const address = new URLSearchParams(HAS_LEAFLET ? location.hash.slice(1) : "");
  const level = LEVELS.find(({ name }) => name === address.get("level"));
  const { dataset } = document.body;
  if (dataset.page === "cards") cardsScroll = scrollY;
  closeMap();
  byId("results").hidden = true;
  dataset.page = level ? "level" : address.has("connections") ? "connections" : "cards";
  if (dataset.page === "cards") {
    document.title = "Levels";
    search();
    scrollTo(0, cardsScroll);
    return;
  }
  filter.blur(); // which puts away a phone's keyboard
  if (level) showLevel(level, address);
  else showConnections(address);
}

/** Levels that share a title, as town/main.tmx and cave/main.tmx do, go by their whole names. */
function tellTitlesApart() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { title } of LEVELS) counts.set(title, (counts.get(title) ?? 0) + 1);
  for (const level of LEVELS) if (counts.get(level.title) !== 1) level.title = level.name;
}

function start() {
  tellTitlesApart();
  // Without Leaflet, each card stays a link to its picture.
  const byPicture = new Map(LEVELS.map((level) => [level.picture, level]));
  for (const link of document.querySelectorAll("a.picture")) {
    const level = byPicture.get(link.getAttribute("href") ?? "");
    if (level) link.setAttribute("href", linkTo(level));
  }
  byId("to-connections").hidden = !HAS_LEAFLET;
  byId("panel").toggleAttribute("open", matchMedia("(min-width: 701px)").matches);
  byId("panel").addEventListener("toggle", () => openMap?.invalidateSize({ pan: false }));
  startSearch();
  addEventListener("hashchange", showAddress);
  showAddress();
}

start();
