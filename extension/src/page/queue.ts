/** Posts waiting to be scored: those on screen first, one batch at a time. */

const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 15_000;

/** Takes as many bodies as suit one request. To be given them again, it returns when to retry. */
type Scorer = (bodies: Iterable<HTMLElement>) => Promise<{ retryAt: number } | undefined>;

export class Queue {
  /** Each body is in one of these. A tab in the background places none, and so does no work. */
  #unplaced = new Set<HTMLElement>();
  #onScreen = new Set<HTMLElement>();
  #offScreen = new Set<HTMLElement>();
  #taken = new Set<HTMLElement>();

  #running = false;
  #retry: number | undefined;
  #retryMs = FIRST_RETRY_MS;

  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const body = target as HTMLElement;
      if (this.#unplace(body)) (isIntersecting ? this.#onScreen : this.#offScreen).add(body);
    }
    if (this.#retry === undefined) void this.#run();
  });

  constructor(
    private score: Scorer,
    private signal: AbortSignal,
  ) {
    document.addEventListener("visibilitychange", () => this.resume(), { signal });
    signal.addEventListener("abort", () => {
      this.#observer.disconnect();
      clearTimeout(this.#retry);
    });
  }

  add(body: HTMLElement): void {
    this.remove(body);
    this.#unplaced.add(body);
    this.#observer.observe(body);
  }

  remove(body: HTMLElement): void {
    this.#unplace(body);
    this.#taken.delete(body);
    this.#observer.unobserve(body);
  }

  /** Tries now, without waiting out a failure. */
  resume(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    if (!document.hidden) void this.#run();
  }

  #unplace(body: HTMLElement): boolean {
    return [this.#unplaced, this.#onScreen, this.#offScreen].some((set) => set.delete(body));
  }

  *#take(from: Set<HTMLElement>): Iterable<HTMLElement> {
    for (const body of from) {
      this.remove(body);
      this.#taken.add(body);
      yield body;
    }
  }

  async #run(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    try {
      while (!this.signal.aborted && this.#onScreen.size + this.#offScreen.size > 0) {
        this.#taken.clear();
        const next = this.#onScreen.size > 0 ? this.#onScreen : this.#offScreen;
        const failure = await this.score(this.#take(next));
        if (failure) return this.#backOff(failure.retryAt);
        this.#retryMs = FIRST_RETRY_MS;
      }
    } finally {
      this.#taken.clear();
      this.#running = false;
    }
  }

  #backOff(retryAt: number): void {
    if (this.signal.aborted) return;
    for (const body of [...this.#taken]) this.add(body);
    clearTimeout(this.#retry);
    const wait = Math.max(this.#retryMs, retryAt - Date.now());
    this.#retry = window.setTimeout(() => this.resume(), wait);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }
}
