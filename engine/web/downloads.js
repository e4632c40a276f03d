// Chromium takes a link with `download` past the service worker, and so could not follow it offline.

const KEPT_MS = 60_000; // until the browser has surely read the file

export function watchDownloads() {
  document.addEventListener("click", async (event) => {
    const link = event.target.closest?.("a[download]");
    if (!link?.href.startsWith(`${location.origin}/`) || !navigator.serviceWorker?.controller) return;
    event.preventDefault();
    const response = await fetch(link.href).catch(() => undefined);
    const href = response?.ok ? URL.createObjectURL(await response.blob()) : link.href;
    const download = link.download || decodeURIComponent(link.pathname.split("/").pop());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  });
}
