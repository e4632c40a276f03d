// A lesson's Present button. Only when it is pressed, or the address says `?present`, does it fetch
// splitlab.browser.lecture, which does all the rest.

const NAME = "present";
const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve();
});

/** Settles once a lecture that was asked for has begun, so that no block starts only to give way. */
export let opening = Promise.resolve();

/** A lecture gives the answers away and keeps no record, so it is never of a marked variant. */
function leftForPractice() {
  const bar = document.querySelector("splitlab-variants");
  const another = bar?.own().includes(bar.shown) && bar.querySelector("[data-to=another][href]");
  if (!another) return false;
  const address = new URL(another.href);
  address.searchParams.set(NAME, new URLSearchParams(location.search).get(NAME));
  location.replace(address.href + location.hash);
  return true;
}

/** `pythonWith(load)` resolves to the running Python, or to nothing if the page is reloading. */
export function definePresent(pythonWith) {
  customElements.define(
    "splitlab-present",
    class extends HTMLElement {
      connectedCallback() {
        this.onclick = ({ target }) => {
          if (!target.closest("button")) return;
          const address = new URL(location.href);
          address.searchParams.set(NAME, "1");
          history.replaceState(history.state, "", address);
          opening = this.begin();
        };
        if (new URLSearchParams(location.search).has(NAME)) opening = this.begin();
      }

      disconnectedCallback() {
        this.stop?.();
        this.stop = undefined;
      }

      async begin() {
        if (this.ariaBusy) return opening;
        await parsed;
        if (document.querySelector("splitlab-variants[data-closed]") || leftForPractice()) return;
        const load = JSON.parse(this.dataset.load);
        const status = this.querySelector("[role=status]");
        [this.ariaBusy, status.textContent] = ["true", ""];
        try {
          const python = await pythonWith(load);
          if (python && this.isConnected) {
            python.interpreter.pyimport("splitlab.browser.lecture.lecture").begin(this);
            setTimeout(python.finish);
          }
        } catch (error) {
          console.error(error);
          status.textContent = load.failures[error.message] ?? load.failures.start;
        }
        this.ariaBusy = null;
      }
    },
  );
}
