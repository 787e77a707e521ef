/** What can go wrong between the extension and the server, and what to do about each. */

export interface Problem {
  kind: keyof typeof EXPLANATIONS;
  server: string;
  /** The server's own words, or its version. */
  detail?: string;
  /** When the server asked to be tried again, in milliseconds since the epoch. */
  retryAt?: number;
}

export type Outcome<T> = { value: T; problem?: never } | { problem: Problem; value?: never };

export class ServerError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.kind);
  }
}

export async function attempt<T>(work: () => Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof ServerError) return { problem: error.problem };
    throw error;
  }
}

export interface Explanation {
  title: string;
  advice: string;
  command?: string;
}

type Facts = { server: string; detail?: string };

const EXPLANATIONS = {
  bad_address: ({ server }: Facts) => ({
    title: "That is not a server address",
    advice: `“${server}” should look like https://whowrote.example.org, with no user name or query.`,
  }),
  unreachable: ({ server }: Facts) => ({
    title: "Nothing is listening",
    advice: `No server answers at ${server}. Check the address, or start the server with “make run” in its folder, or:`,
    command: "whowrote serve",
  }),
  permission: ({ server }: Facts) => ({
    title: "Permission is missing",
    advice: `The browser has not allowed whowrote to reach ${server}. Press Connect in the options, and allow it.`,
  }),
  no_key: ({ server }: Facts) => ({
    title: "This server needs a key",
    advice: `Whoever runs ${server} can make you one:`,
    command: "whowrote keys add NAME",
  }),
  wrong_key: ({ server }: Facts) => ({
    title: "Wrong key",
    advice: `${server} does not accept this key. Check it, or ask for a new one:`,
    command: "whowrote keys add NAME",
  }),
  old_server: ({ detail }: Facts) => ({
    title: "The versions are too far apart",
    advice: `The server (${detail}) is too old for this extension. Update the server.`,
  }),
  old_extension: ({ server, detail }: Facts) => ({
    title: "The versions are too far apart",
    advice: `This extension is too old for the server (${detail}). Get the matching one from ${server}.`,
  }),
  not_whowrote: ({ server }: Facts) => ({
    title: "That is not a whowrote server",
    advice: `Something else answers at ${server}. Check the address and the port.`,
  }),
  redirect: ({ server }: Facts) => ({
    title: "That address redirects",
    advice: `${server} points somewhere else, and posts go only where you chose. Enter the final address.`,
  }),
  busy: () => ({
    title: "The server is busy",
    advice: "It asked for a pause. Checking resumes by itself.",
  }),
  slow: () => ({
    title: "The server is slow",
    advice: "It is taking a long time to answer. Checking resumes by itself.",
  }),
  no_writer: ({ server }: Facts) => ({
    title: "This server is too old to write",
    advice: `${server} only checks text. Update the server.`,
  }),
  not_installed: ({ detail }: Facts) => ({
    title: "Writing is not installed on the server",
    advice: detail ?? "",
  }),
  preparing: ({ detail }: Facts) => ({
    title: "The server is preparing its model",
    advice: detail ?? "",
  }),
  writer_failed: ({ detail }: Facts) => ({
    title: "The writer failed",
    advice: detail ?? "",
  }),
  cut_off: () => ({
    title: "The answer was cut off",
    advice: "The connection ended before the server had finished. Try again.",
  }),
  refused: ({ detail }: Facts) => ({
    title: "The server reported an error",
    advice: detail ?? "",
  }),
} satisfies Record<string, (facts: Facts) => Explanation>;

export function explainProblem(problem: Problem): Explanation {
  return EXPLANATIONS[problem.kind](problem);
}
