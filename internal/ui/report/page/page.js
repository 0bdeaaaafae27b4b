// Filters the page. It only reads text and hides elements, so nothing from a package can become markup.
"use strict";

/** @typedef {Record<"text" | "outcome" | "reach" | "severity" | "family", string>} Filter */
/** @typedef {{ element: HTMLElement, text: string }} Entry */
/** @typedef {{ details: HTMLDetailsElement, name: string, rows: Entry[], findings: Entry[] }} Package */

/** Packages open by themselves when a filter leaves no more than this. */
const FEW = 3;

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const search = /** @type {HTMLInputElement} */ (form.elements.namedItem("text"));
const statusLine = /** @type {HTMLElement} */ (document.getElementById("status"));
const everyPackage = /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll(".package")]);

/** @type {Package[] | undefined} Built on first use, so that opening the page costs nothing. */
let index;

/**
 * @param {Element} within
 * @param {string} selector
 * @returns {Entry[]}
 */
function entries(within, selector) {
  const elements = /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector));
  return Array.from(elements, (element) => ({ element, text: (element.textContent ?? "").toLowerCase() }));
}

/**
 * Shows the entries that pass a test, and returns how many those are.
 * @param {Entry[]} all
 * @param {(entry: Entry) => boolean} test
 */
function keep(all, test) {
  let count = 0;
  for (const entry of all) {
    const isKept = test(entry);
    entry.element.toggleAttribute("hidden", !isKept);
    count += Number(isKept);
  }
  return count;
}

/**
 * Filters the inside of a package, and returns whether anything that was asked for is left.
 * @param {Package} pkg
 * @param {Filter} filter
 */
function matches(pkg, { text, outcome, reach, severity, family }) {
  if (outcome && pkg.details.dataset.outcome !== outcome) return false;
  const isNamed = pkg.name.includes(text);
  /** @param {Entry} entry */
  const mentions = (entry) => isNamed || entry.text.includes(text);
  const rows = keep(pkg.rows, (row) => mentions(row) && (row.element.dataset.reach ?? "").includes(reach));
  const findings = keep(pkg.findings, (finding) => {
    const facts = finding.element.dataset;
    return mentions(finding) && (!severity || facts.severity === severity) && (!family || facts.family === family);
  });
  pkg.details.querySelector(".matrix")?.toggleAttribute("hidden", rows === 0);
  return (isNamed || rows + findings > 0) && (!reach || rows > 0) && (!(severity || family) || findings > 0);
}

/** @param {Filter} filter */
function apply(filter) {
  index ??= everyPackage.map((details) => ({
    details,
    name: entries(details, ".who b, .body > .place").map((entry) => entry.text).join("\n"),
    rows: entries(details, ".row"),
    findings: entries(details, ".finding"),
  }));
  const shown = index.filter((pkg) => !pkg.details.toggleAttribute("hidden", !matches(pkg, filter)));
  const isFiltered = Object.values(filter).some(Boolean);
  if (isFiltered && shown.length <= FEW) for (const pkg of shown) pkg.details.open = true;
  statusLine.textContent = isFiltered ? `${shown.length} of ${index.length} shown` : "";
}

function refresh() {
  const chosen = /** @type {Filter} */ (Object.fromEntries(new FormData(form)));
  apply({ ...chosen, text: chosen.text.trim().toLowerCase() });
}

/** Opens the package that a link of the chart leads to, even if a filter hides it. */
function reveal() {
  const details = everyPackage.find((candidate) => `#${candidate.id}` === location.hash);
  if (!details) return;
  if (details.hidden) form.reset();
  details.open = true;
  details.querySelector("summary")?.focus();
}

form.addEventListener("input", refresh);
form.addEventListener("submit", (event) => event.preventDefault());
// The fields still have their old values while this event runs.
form.addEventListener("reset", () => apply({ text: "", outcome: "", reach: "", severity: "", family: "" }));
addEventListener("hashchange", reveal);
addEventListener("beforeprint", () => everyPackage.forEach((details) => (details.open = true)));
addEventListener("keydown", (event) => {
  if (event.key === "/" && document.activeElement !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  }
});
form.hidden = false;
reveal();
