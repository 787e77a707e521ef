/** A virtual screen with a real pointer and keyboard, for what only the browser's own chrome does. */

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import type { Locator } from "@playwright/test";
import { program } from "./paths";

export class Desktop {
  private constructor(
    private xvfb: ChildProcess,
    readonly display: string,
  ) {}

  static async start(): Promise<Desktop> {
    const xvfb = spawn(program("Xvfb"), ["-displayfd", "1", "-screen", "0", "1280x900x24"]);
    const [number] = await once(xvfb.stdout, "data");
    return new Desktop(xvfb, `:${String(number).trim()}`);
  }

  stop(): void {
    this.xvfb.kill();
  }

  xdotool(...words: (string | number)[]): string {
    const env = { ...process.env, DISPLAY: this.display };
    return execFileSync(program("xdotool"), words.map(String), { env }).toString();
  }

  /** A menu is a window of its own, so this number rises when one opens. */
  windows(): number {
    return this.xdotool("search", "--onlyvisible", "--name", ".*").trim().split("\n").length;
  }

  async click(target: Locator, button: "left" | "right"): Promise<void> {
    const [x, y] = await target.evaluate((element) => {
      const { left, top } = element.getBoundingClientRect();
      return [screenX + left + 40, screenY + outerHeight - innerHeight + top + 14].map(Math.round);
    });
    this.xdotool("mousemove", x as number, y as number, "click", button === "left" ? 1 : 3);
  }
}
