import type { Info } from "../server/api";

/** Says where text goes. It belongs above any button that calls `Writing.start`. */
export function Destination({ id, server, info }: { id: string; server: string; info?: Info }) {
  const writer = info?.writer;
  const name = URL.parse(server)?.host || server;
  return (
    <p id={id} class={writer?.host ? "onward" : "quiet"}>
      Text goes to your server, {name}
      {writer?.host ? (
        <>
          , and from there to <strong>{writer.host}</strong> ({writer.model}).
        </>
      ) : (
        `${writer ? ", and no further" : ""}.`
      )}
      {writer?.state === "missing" && " The first use downloads its model."}
    </p>
  );
}
