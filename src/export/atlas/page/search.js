// Finds levels and objects by all the words that are typed, in any order and letter case.

const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const faulty = /** @type {HTMLInputElement} */ (byId("faulty"));
const cards = [...byId("cards").querySelectorAll("li")];

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{Mn}/gu, "").toLowerCase();
}

/** @typedef {{ level: Level, box: Box, name: string, note: string, text: string }} Findable */

/** @type {Findable[] | undefined} */
let findableObjects;

/** @returns {Findable[]} */
function listObjects() {
  return LEVELS.flatMap((level) => level.objects.map((object) => ({
    level,
    box: object.box,
    name: object.name ?? object.class ?? "",
    note: object.name && object.class ? `${object.class} · ${level.title}` : level.title,
    text: folded(`${object.name ?? ""} ${object.class ?? ""}`),
  })));
}

/**
 * The items that have all the words. Those whose text starts with the first word come first.
 * @template T
 * @param {T[]} items
 * @param {string[]} words
 * @param {(item: T) => string} textOf which is folded
 */
function matching(items, words, textOf) {
  const found = items.filter((item) => words.every((word) => textOf(item).includes(word)));
  /** @param {T} item */
  const rank = (item) => (textOf(item).trimStart().startsWith(words[0]) ? 0 : 1);
  return found.sort((a, b) => rank(a) - rank(b));
}

/** @param {string[]} words */
function filterCards(words) {
  const found = new Set(matching(cards, words, (card) => folded(card.textContent ?? "")));
  for (const card of cards)
    card.hidden = !found.has(card) || (faulty.checked && !card.querySelector(".fault"));
  byId("count").textContent = `${cards.filter((card) => !card.hidden).length} of ${cards.length}`;
}

/** On the first page, the cards themselves are the levels that are found. */
function search() {
  const words = folded(filter.value).split(/\s+/).filter(Boolean);
  const { page } = document.body.dataset;
  const results = byId("results");
  if (page === "cards") filterCards(words);
  results.hidden = true;
  if (words.length === 0) return;

  findableObjects = findableObjects ?? listObjects();
  const shown = new URLSearchParams(location.hash.slice(1)).get("level");
  // The objects of the open level come first.
  const objects = matching(findableObjects, words, ({ text }) => text)
    .sort((a, b) => Number(b.level.name === shown) - Number(a.level.name === shown));
  const levels = matching(page === "cards" ? [] : LEVELS, words,
    ({ title, name }) => folded(`${title} ${name}`));
  results.replaceChildren(
    listOf("Levels", levels, (level) => {
      const isInGraph = page === "connections" && level.parts.length === 0;
      return row(isInGraph ? addressOf({ connections: level.name }) : linkTo(level), level.title,
        level.name === level.title ? "" : level.name);
    }),
    listOf("Objects", objects, ({ level, box, name, note }) =>
      row(linkTo(level, box), name, note)));
  const isEmpty = levels.length + objects.length === 0;
  if (isEmpty) results.append(row(undefined, "Nothing is called that."));
  results.hidden = isEmpty && page === "cards";
}

/** @param {KeyboardEvent} event */
function handleSearchKey(event) {
  const results = byId("results");
  const links = results.hidden ? [] : [...results.querySelectorAll("a")];
  /** @type {HTMLElement[]} */
  const stops = [filter, ...links];
  const at = stops.findIndex((stop) => stop === event.target);
  if (event.key === "/" && at !== 0) filter.select();
  else if (event.key === "Escape" && !results.hidden) results.hidden = true;
  else if (event.key === "Enter" && at === 0) firstFound(links)?.click();
  else if (event.key === "ArrowDown" && at >= 0) stops[at + 1]?.focus();
  else if (event.key === "ArrowUp" && at > 0) stops[at - 1].focus();
  else return;
  event.preventDefault();
}

/** @param {HTMLElement[]} links */
function firstFound(links) {
  const card = document.body.dataset.page === "cards" && cards.find(({ hidden }) => !hidden);
  return (card && card.querySelector("a")) || links[0];
}

function startSearch() {
  filter.addEventListener("input", search);
  filter.addEventListener("focus", search);
  faulty.addEventListener("input", search);
  document.addEventListener("keydown", handleSearchKey);
  const hideResults = () => (byId("results").hidden = true);
  byId("viewer").addEventListener("pointerdown", hideResults);
  byId("results").addEventListener("click", hideResults);
}
