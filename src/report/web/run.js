/* The page of one scenario on one machine. */
/* global element, button, screenSection, filmSection */
/* exported runPage, listSection */
"use strict";

const MOST_FINDINGS = 50;

/**
 * @param {string} label
 * @param {string} tone
 * @param {Child[]} children
 */
function labelled(label, tone, ...children) {
  return element("div", { class: "finding" },
    element("span", { class: tone }, label), element("div", {}, ...children));
}

/** @param {Finding} found */
function findingRow({ kind, message, file, line, step }) {
  const place = `${file}:${line}${step ? `, step ${step}` : ""}`;
  return labelled(kind, "fail", element("pre", {}, message),
    Boolean(line) && element("div", { class: "faint" }, place));
}

/**
 * @param {string} label
 * @param {string} command
 */
function commandRow(label, command) {
  const text = element("code", {}, command);
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = "Copied";
    } catch {
      /** @type {Selection} */ (window.getSelection()).selectAllChildren(text);
      copy.textContent = "Selected";
    }
  });
  return labelled(label, "", element("div", { class: "command" }, text, copy));
}

/**
 * @param {Scenario} scenario
 * @param {Run} run
 */
function findingsSection(scenario, run) {
  const [first, ...others] = run.findings.slice(0, MOST_FINDINGS).map(findingRow);
  const hidden = run.findings.length - MOST_FINDINGS;
  return element("section", { class: "stack" },
    run.status === "pass" && "Nothing differs, and every check holds.",
    run.error && element("pre", {}, run.error),
    first,
    run.explanation && labelled("why", "", element("pre", { class: "explanation" }, run.explanation)),
    ...others,
    hidden > 0 && labelled("", "", `and ${hidden} more`),
    ...(run.notes || []).map((note) => labelled("note", "faint", element("pre", {}, note))),
    run.changes && labelled("goldens", "", element("pre", {}, run.changes.join("\n"))),
    run.replay && commandRow("replay", run.replay),
    run.status === "fail" && scenario.accept && commandRow("intended?", scenario.accept));
}

/** @param {TraceRow[]} rows */
function tracesSection(rows) {
  const heading = (/** @type {string} */ text, /** @type {string} */ tone) =>
    element("th", { class: tone, scope: "col" }, text);
  return element("section", {}, element("h2", {}, "The two runs, side by side"),
    element("table", { class: "traces" },
      element("tr", {}, heading("Accepted build", "was"), heading("This build", "now")),
      ...rows.map(({ was, now, differs }) =>
        element("tr", differs ? { class: "differs" } : {}, element("td", {}, was), element("td", {}, now)))));
}

/**
 * @param {string} title
 * @param {Child[]} items
 */
function listSection(title, items) {
  return items.length > 0 &&
    element("section", {}, element("h2", {}, title), ...items.map((item) => element("pre", {}, item)));
}

/**
 * A link from the page to a file in the output folder, or in a shard's folder inside that.
 * @param {Results} results
 * @param {Scenario} scenario
 * @param {string} path
 */
function fileLink(results, scenario, path) {
  const parts = path.split("/");
  const start = parts.length - scenario.name.split("/").length - 1;
  const merged = !results.shard && /^shard-\d+-of-\d+$/.test(parts[start - 1]);
  const href = `./${parts.slice(start - Number(merged)).map(encodeURIComponent).join("/")}`;
  return element("a", { href }, path);
}

/**
 * @param {Results} results
 * @param {Scenario} scenario
 * @param {Run} run
 * @returns {Child[]}
 */
function runPage(results, scenario, run) {
  const { screens, rows, film } = run.exhibit || { screens: [], rows: [], film: undefined };
  const about = [run.machine, scenario.path, scenario.description].filter(Boolean).join(" · ");
  const [firstScreen, ...otherScreens] = screens.map(screenSection);
  return [
    element("header", {},
      element("h1", {}, element("span", { class: `badge ${run.status}` }, run.status), scenario.name),
      element("p", { class: "faint" }, about),
      run.blame && element("p", { class: "blame" }, run.blame)),
    findingsSection(scenario, run),
    firstScreen,
    film && filmSection(film),
    rows.length > 0 && tracesSection(rows),
    ...otherScreens,
    run.status === "fail" && !film && element("p", { class: "faint" },
      "To keep the page small, only the first failures have all their pictures. Test this one alone to see them."),
    listSection("Files", (run.files || []).map((path) => fileLink(results, scenario, path))),
  ];
}
