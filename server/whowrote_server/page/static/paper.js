import { element, events } from "./api.js";

const form = element("paper");
const button = form.querySelector("button");
let running;

async function write(signal) {
  const asked = { abstract: element("abstract").value, section: element("section").value };
  for await (const { name, data } of events("v1/paper", asked, signal)) {
    if (name === "text") element("draft").append(data.text);
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (running) return running.abort();
  running = new AbortController();
  button.textContent = "Stop";
  element("paper-problem").textContent = element("draft").textContent = "";
  element("draft-state").textContent = "Writing…";
  element("drafted").hidden = false;
  try {
    await write(running.signal);
    element("draft-state").textContent = "AI-written draft";
  } catch (error) {
    if (!running.signal.aborted) element("paper-problem").textContent = error.message;
    element("draft-state").textContent = "Unfinished AI-written draft";
    element("drafted").hidden = !element("draft").textContent;
  } finally {
    running = undefined;
    button.textContent = "Draft";
  }
});
