// The browser's own gzip, for code packs and share links.

/** Rejects damaged input, and stops with a RangeError once the output passes `limit` bytes. */
export async function gunzip(stream, limit = Infinity) {
  const reader = stream.pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    if ((size += value.length) > limit) throw new RangeError("too large");
    chunks.push(value);
  }
}

/** Text to gzip in URL-safe base64. */
export async function compress(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function expand(packed, limit) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  return new TextDecoder().decode(await gunzip(new Blob([bytes]).stream(), limit));
}
