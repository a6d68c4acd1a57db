/* The list of scenarios, the overview, and moving between pages. */
/* global element, button, plural, clamp, runPage, listSection */
"use strict";

const ROWS_AT_A_TIME = 300;
const MARKS = { pass: "✓", fail: "✕", error: "!" };

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Results} */
const results = JSON.parse(byId("results").textContent || "");
const search = /** @type {HTMLInputElement} */ (byId("search"));

/** @param {Scenario} scenario @param {Run} run */
function addressOf(scenario, run) {
  return `#/${scenario.name.split("/").map(encodeURIComponent).join("/")}@${encodeURIComponent(run.machine || "")}`;
}

/** Every run, with those that went wrong first. */
const entries = results.scenarios
  .flatMap((scenario) => scenario.runs.map((run) => ({ scenario, run, address: addressOf(scenario, run) })))
  .sort((a, b) => Number(a.run.status === "pass") - Number(b.run.status === "pass"));

function matchingEntries() {
  const wanted = search.value.toLowerCase();
  return entries.filter(({ scenario }) => scenario.name.toLowerCase().includes(wanted));
}

/**
 * Fills a parent a part at a time, so that ten thousand scenarios open as fast as ten.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} rowOf
 */
function growingList(parent, items, rowOf) {
  let shown = 0;
  const more = button("", () => grow());
  const grow = () => {
    parent.append(...items.slice(shown, (shown += ROWS_AT_A_TIME)).map(rowOf));
    more.textContent = `Show more of the other ${items.length - shown}`;
    more.hidden = shown >= items.length;
  };
  grow();
  return [parent, more];
}

function markCurrent() {
  for (const link of Array.from(byId("list").querySelectorAll("a"))) {
    link.toggleAttribute("aria-current", false);
    if (link.hash !== currentAddress()) continue;
    link.setAttribute("aria-current", "page");
    link.scrollIntoView({ block: "nearest" });
  }
}

function showList() {
  const matching = matchingEntries();
  const group = (/** @type {string} */ title, /** @type {boolean} */ passed) => {
    const members = matching.filter(({ run }) => (run.status === "pass") === passed);
    if (!members.length) return [];
    return [element("h2", {}, `${title} · ${plural(members.length, "run")}`),
      ...growingList(element("div"), members, ({ scenario, run, address }) =>
        element("a", { href: address },
          element("span", { class: `mark ${run.status}`, role: "img", "aria-label": run.status }, MARKS[run.status]),
          element("span", { class: "name" }, scenario.name),
          element("span", { class: "faint" }, run.machine)))];
  };
  byId("list").replaceChildren(element("a", { href: "#overview" }, "Overview"),
    ...group("Need a look", false), ...group("Passed", true));
  markCurrent();
}

/** @param {Scenario} scenario @param {(string | undefined)[]} machines */
function overviewRow(scenario, machines) {
  const [remark] = scenario.runs.flatMap((run) => run.error || run.findings.map((found) => found.message));
  const cells = machines.map((machine) => {
    const run = scenario.runs.find((each) => each.machine === machine);
    return element("td", {}, run &&
      element("a", { class: run.status, href: addressOf(scenario, run) }, `${MARKS[run.status]} ${run.status}`));
  });
  return element("tr", {}, element("td", {}, scenario.name), ...cells,
    element("td", remark ? {} : { class: "faint" }, remark ? remark.split("\n")[0] : scenario.description));
}

function headline() {
  const { pass, fail, error } = results.counts;
  if (fail + error) return `${fail + error} of ${plural(pass + fail + error, "scenario")} did not pass`;
  return results.errors ? "The run is incomplete" : `${plural(pass, "scenario")} passed`;
}

/** @returns {Child[]} */
function overviewPage() {
  const machines = [...new Set(entries.map(({ run }) => run.machine))].sort();
  const headings = ["Scenario", ...machines, ""].map((text) => element("th", { scope: "col" }, text));
  const table = element("table", { class: "overview" }, element("tr", {}, ...headings));
  return [
    element("h1", {}, headline()),
    listSection("Errors", results.errors || []),
    element("section", {}, ...growingList(table, results.scenarios, (each) => overviewRow(each, machines))),
    listSection("Unused goldens", [results, ...results.scenarios].flatMap((each) => each.unused || [])),
  ];
}

/** With none chosen, the page opens on the first failure, unless the batch itself went wrong. */
function currentAddress() {
  const failing = entries.length && entries[0].run.status !== "pass" && !results.errors;
  return window.location.hash || (failing ? entries[0].address : "#overview");
}

function showPage() {
  const entry = entries.find(({ address }) => address === currentAddress());
  const parts = entry ? runPage(results, entry.scenario, entry.run) : overviewPage();
  byId("main").replaceChildren(...parts.flatMap((part) => (part ? [part] : [])));
  document.title = `zxgold: ${entry ? entry.scenario.name : headline()}`;
  markCurrent();
  window.scrollTo(0, 0);
}

/** @param {number} step */
function goBy(step) {
  const matching = matchingEntries();
  const index = matching.findIndex(({ address }) => address === currentAddress());
  if (matching.length) window.location.hash = matching[clamp(index + step, 0, matching.length - 1)].address;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = new Map(event.target === search ? [["Enter", () => goBy(1)]] : [
    ["j", () => goBy(1)],
    ["k", () => goBy(-1)],
    ["o", () => void (window.location.hash = "#overview")],
    ["/", () => search.focus()],
  ]).get(event.key);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function showTotals() {
  const { pass, fail, error } = results.counts;
  const part = (/** @type {string} */ tone, /** @type {string} */ text) => element("span", { class: tone }, text);
  const totals = byId("totals");
  if (results.errors) totals.append(part("error", "incomplete"));
  if (fail) totals.append(part("fail", `${fail} failed`));
  if (error) totals.append(part("error", plural(error, "error")));
  totals.append(part("pass", `${pass} passed`));
  if (results.shard) totals.append(part("", `shard ${results.shard.number}/${results.shard.count}`));
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  const prefersDark = window.matchMedia("(prefers-color-scheme: dark)");
  const setDark = (/** @type {boolean} */ dark) => {
    dataset.theme = dark ? "dark" : "light";
    byId("theme").textContent = dark ? "Light" : "Dark";
  };
  setDark(prefersDark.matches);
  prefersDark.addEventListener("change", () => setDark(prefersDark.matches));
  byId("theme").addEventListener("click", () => setDark(dataset.theme !== "dark"));
}

setUpTheme();
showTotals();
showList();
showPage();
search.addEventListener("input", showList);
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", () => {
  showPage();
  byId("main").focus({ preventScroll: true });
});
