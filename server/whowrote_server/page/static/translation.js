import { element, post } from "./api.js";

const form = element("translation");
const button = form.querySelector("button");
const wording = JSON.parse(form.dataset.wording);
const percent = new Intl.NumberFormat("en", { style: "percent" });
// Rounding must not claim certainty.
const chance = (score) => percent.format(Math.min(Math.max(score, 0.01), 0.99));

const lines = (id) =>
  element(id)
    .value.split("\n")
    .filter((line) => line.trim());

function items() {
  const found = lines("candidate").map((candidate) => ({ candidate, document: "all" }));
  if (found.length === 0) throw new Error("Enter a translation.");
  for (const role of ["source", "reference"]) {
    const given = lines(role);
    if (given.length && given.length !== found.length) {
      const lone = Math.min(given.length, found.length) + 1;
      throw new Error(
        `Line ${lone} has no counterpart: the translation ends at line ${found.length}, ` +
          `and the ${role} at line ${given.length}.`,
      );
    }
    for (const [index, line] of given.entries()) found[index][role] = line;
  }
  return found;
}

function detail({ label, score, inputs, accuracy }) {
  if (!label) return "";
  const read = new Intl.ListFormat("en").format(inputs).replace("candidate", "translation");
  return (
    `The probability of a machine is ${chance(score)}, from the ${read}. ` +
    `With this much text, the label was right ${percent.format(accuracy)} of the time in tests.`
  );
}

function row({ candidate }, { score }) {
  const shown = document.createElement("tr");
  shown.insertCell().textContent = candidate;
  shown.insertCell().textContent = score === null ? "Not scored" : chance(score);
  return shown;
}

function show(asked, { results, documents: [whole] }) {
  element("leaning").textContent = wording[whole.label ?? whole.reason];
  element("leaning-detail").textContent = detail(whole);
  const table = element("sentences");
  table.tBodies[0].replaceChildren(...asked.map((item, index) => row(item, results[index])));
  table.hidden = asked.length === 1;
  element("judgement").hidden = false;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  element("translation-problem").textContent = "";
  element("judgement").hidden = true;
  button.disabled = true;
  try {
    const asked = items();
    show(asked, await post("v1/translation", { items: asked }));
  } catch (error) {
    element("translation-problem").textContent = error.message;
  } finally {
    button.disabled = false;
  }
});
