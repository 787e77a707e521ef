export const element = (id) => document.getElementById(id);

/** The reply to a request, or an error whose message is for the reader. */
export async function post(path, body) {
  const key = element("key").value.trim();
  if (/[^!-~]/.test(key)) throw new Error("That is not a key: it has spaces or unusual letters.");
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server does not answer. Start it with: whowrote serve");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  if (response.status === 401) {
    element("key-row").hidden = false;
    element("key").focus();
    if (!key) throw new Error("This server needs a key. Enter yours, and check again.");
  }
  throw new Error(reply?.error?.message ?? `The server answered with status ${response.status}.`);
}
