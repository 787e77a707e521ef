/** Addresses as people type them. */

/** Returns the address with a scheme and no trailing slash, or undefined if it is not one. */
export function parseAddress(typed: string): string | undefined {
  const text = typed.trim();
  const url = URL.parse(text.includes("://") ? text : `${likelyScheme(text)}://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || !/^([\w.-]+|\[[\da-f:]+\])$/.test(url.hostname)) {
    return undefined;
  }
  if (url.username || url.password || url.search || url.hash) return undefined;
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** A bare port or a number is a server run by hand; a bare name is one behind a proxy. */
function likelyScheme(address: string): string {
  return /^(localhost|[\d.]+)(\/|$)|:(?!443\b)\d+/.test(address) ? "http" : "https";
}

/** Without the port, which Firefox's patterns cannot hold. */
export function hostPattern(address: string): string {
  const { protocol, hostname } = new URL(address);
  return `${protocol}//${hostname}/*`;
}

export function isUnencrypted(address: string): boolean {
  return /^http:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/.test(address);
}
