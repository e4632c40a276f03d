// Deals a student one variant of a page, and takes them to it before any Python is needed.
// Every variant in the record that this writes is marked: see splitlab/saved_work/variants.py.

const PRACTICE = "practice";
const DEALT = "~variant";
const SHARED = "#splitlab=";

export function defineVariants(course) {
  const prefix = `splitlab:${course}#`;

  function read(name) {
    try {
      return JSON.parse(localStorage.getItem(name));
    } catch {
      return null;
    }
  }

  function worksOf(page) {
    const record = read(`${prefix}${page}#${DEALT}`);
    return [record?.aside, record?.current].flat().filter((work) => work?.snapshot);
  }

  /** Oldest first. Several were dealt if work came from another computer. */
  const dealt = (pages) => [
    ...new Set(pages.flatMap(worksOf).sort((a, b) => a.time - b.time).map((work) => work.snapshot.variant)),
  ];

  /** Oldest first. Python writes these on a page to hand in: see saved_work/hand_in_work.py. */
  const dealsByNumber = (pages) =>
    pages.flatMap(worksOf).sort((a, b) => a.time - b.time).map((work) => work.snapshot).filter((deal) => deal.number);

  /** For each variant that has work: 1, and 1 more for each pass. */
  function progress(pages) {
    const found = new Map();
    try {
      for (const name of Object.keys(localStorage)) {
        const page = pages.find((each) => name.startsWith(`${prefix}${each}~`));
        const variant = page && parseInt(name.slice(`${prefix}${page}~`.length));
        if (!variant) continue;
        const passed = Object.values(read(name)?.scores ?? {}).some((score) => score?.result === "passed");
        found.set(variant, (found.get(variant) ?? 1) + passed);
      }
    } catch {} // the browser blocks storage
    return found;
  }

  function keep(page, variant) {
    const current = { revision: "dealt", time: Date.now(), passed: false, snapshot: { variant } };
    const record = { version: 2, kind: "variant", current, aside: worksOf(page), scores: {} };
    try {
      localStorage.setItem(`${prefix}${page}#${DEALT}`, JSON.stringify(record));
    } catch {} // then each visit deals one
  }

  customElements.define(
    "splitlab-variants",
    class extends HTMLElement {
      refresh = () => this.label(this.own());

      connectedCallback() {
        this.pages = JSON.parse(this.dataset.pages);
        this.count = Number(this.dataset.count);
        this.shown = Number(this.dataset.variant ?? 0);
        if ("byNumber" in this.dataset) return this.followNumber();
        const drawn = 1 + Math.floor(Math.random() * this.count);
        this.deal(drawn);
        const own = this.own();
        // So an address that a teacher has copied does not give the whole class one variant.
        const asked = new URLSearchParams(location.search).has(PRACTICE) || location.hash.startsWith(SHARED);
        const stays = this.shown && (asked || own.includes(this.shown));
        const wanted = stays ? this.shown : (own[0] ?? (this.shown || drawn));
        if (wanted !== this.shown) return this.go(wanted);
        if (!own.includes(wanted) && location.hash.startsWith(SHARED)) this.stayForPractice();
        this.label(own);
        addEventListener("storage", this.refresh);
        addEventListener("pageshow", this.refresh);
      }

      disconnectedCallback() {
        removeEventListener("storage", this.refresh);
        removeEventListener("pageshow", this.refresh);
      }

      /** A student who returns need not wait for Python, which works the variant out. */
      followNumber() {
        const [deal, ...others] = dealsByNumber(this.pages);
        const number = read(`${prefix}#student`)?.current?.snapshot?.number;
        if (!deal || others.length || deal.number !== number || deal.of !== this.count) return;
        if (deal.variant === this.shown) delete this.dataset.closed;
        else if (this.has(deal.variant)) this.go(deal.variant);
      }

      go(variant) {
        location.replace(this.address(variant) + location.search + location.hash);
      }

      has = (variant) => Number.isInteger(variant) && variant > 0 && variant <= this.count;

      /** A learning platform sets `splitlabVariant`, from the student's id. It must not lead away
       * from the answers that were handed in. */
      given() {
        if (dealsByNumber(this.pages).some((deal) => this.has(deal.variant))) return [];
        return [Number(window.splitlabVariant)].filter(this.has);
      }

      deal(drawn) {
        const { pages } = this;
        // Work with no deal was done where a host named the variant, or as the browser was cleared.
        if (!dealt(pages).length) for (const variant of progress(pages).keys()) keep(pages[0], variant);
        const [variant] = [...this.given(), ...dealt(pages).filter(this.has), drawn];
        if (!dealt(pages).includes(variant)) keep(pages[0], variant);
      }

      /** First is the one that was to be handed in, and then the one that has come furthest. */
      own() {
        if (this.given().length) return this.given();
        const own = dealt(this.pages).filter(this.has);
        const done = own.length > 1 && progress(this.pages);
        const handedIn = dealsByNumber(this.pages).at(-1)?.variant;
        return own.sort((a, b) => (b === handedIn) - (a === handedIn) || (done.get(b) ?? 0) - (done.get(a) ?? 0));
      }

      address(variant) {
        return this.dataset.address.replace("{}", variant);
      }

      /** The link's fragment goes at the first edit, and a reload must not then lead away. */
      stayForPractice() {
        history.replaceState(history.state, "", `?${PRACTICE}${location.hash}`);
      }

      label(own) {
        const place = own.indexOf(this.shown);
        const role = !own.length ? "unknown" : place < 0 ? "practice" : own.length > 1 ? "several" : "marked";
        for (const line of this.querySelectorAll("[data-role]")) line.hidden = line.dataset.role !== role;
        const next = Array.from({ length: this.count - 1 }, (_, step) => 1 + ((this.shown + step) % this.count))
          .find((variant) => !own.includes(variant));
        this.link("another", next && `${this.address(next)}?${PRACTICE}`);
        this.link("own", role === "practice" && this.address(own[0]));
        this.link("other", role === "several" && this.address(own[(place + 1) % own.length]));
      }

      link(name, address) {
        const anchor = this.querySelector(`[data-to="${name}"]`);
        anchor.hidden = !address;
        if (address) anchor.href = address;
      }
    },
  );
}
