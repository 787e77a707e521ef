import { element, post } from "./api.js";

const form = element("form");
const button = form.querySelector("button");
const wording = JSON.parse(form.dataset.wording);
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

async function detect(text) {
  const sensitivity = element("sensitivity").value;
  return (await post("v1/detect", { texts: [text], sensitivity })).results[0];
}

function marked(text, passages) {
  // Offsets count code points, where a string's own indices count UTF-16 units.
  const points = Array.from(text);
  const between = (start, end) => points.slice(start, end).join("");
  const shown = new DocumentFragment();
  let position = 0;
  for (const { start, end } of passages) {
    const mark = document.createElement("mark");
    mark.textContent = between(start, end);
    shown.append(between(position, start), mark);
    position = end;
  }
  shown.append(between(position));
  return shown;
}

function detail({ reason, human_rate: rate }) {
  if (reason) return wording.reasons[reason];
  if (rate < wording.lowestRate) return wording.belowLowestRate;
  return wording.humanRate.replace("{rate}", percent.format(rate));
}

function show(text, result) {
  element("verdict").textContent = wording.verdicts[result.verdict];
  element("detail").textContent = detail(result);
  element("marked").replaceChildren(marked(text, result.passages));
  element("flagged").hidden = result.passages.length === 0;
  element("result").hidden = false;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = element("text").value;
  element("problem").textContent = "";
  element("result").hidden = true;
  button.disabled = true;
  try {
    show(text, await detect(text));
  } catch (error) {
    element("problem").textContent = error.message;
  } finally {
    button.disabled = false;
  }
});

element("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) button.click();
});

element("address").textContent = location.origin;
element("elsewhere").hidden = /^http:\/\/(127\.0\.0\.1|localhost):8765$/.test(location.origin);
