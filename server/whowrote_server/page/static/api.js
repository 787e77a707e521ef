export const element = (id) => document.getElementById(id);

/** The response to a request, or an error whose message is for the reader. */
async function send(path, body, signal) {
  const key = element("key").value.trim();
  if (/[^!-~]/.test(key)) throw new Error("That is not a key: it has spaces or unusual letters.");
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error("The server does not answer. Start it with: whowrote serve");
  });
  if (response.ok) return response;
  if (response.status === 401) {
    element("key-row").hidden = false;
    element("key").focus();
    if (!key) throw new Error("This server needs a key. Enter yours, and check again.");
  }
  const reply = await response.json().catch(() => null);
  throw new Error(reply?.error?.message ?? `The server answered with status ${response.status}.`);
}

export async function post(path, body) {
  return (await send(path, body)).json();
}

/** The server-sent events of a generating route, up to `done`. */
export async function* events(path, body, signal) {
  const response = await send(path, { ...body, stream: true }, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (unread + read.value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const [, name, json] = /^event: (\w+)\ndata: (.*)/s.exec(block) ?? [];
      if (name === "error") throw new Error(JSON.parse(json).error.message);
      if (name === "done") return;
      if (name) yield { name, data: JSON.parse(json) };
    }
  }
  throw new Error("The server broke off before the end.");
}
