import { browser } from "wxt/browser";
import { explainProblem, type Problem } from "../server/problem";

export async function showCount(tabId: number, flagged: number): Promise<void> {
  // Null, unlike an empty text, lets the sign of a server problem show through.
  const text = flagged > 0 ? String(flagged) : (null as unknown as string);
  await browser.action.setBadgeText({ tabId, text });
}

export async function showProblem(problem: Problem | null): Promise<void> {
  const name = problem ? "off" : "on";
  await Promise.all([
    browser.action.setIcon({ path: { 16: `/icons/${name}-16.png`, 32: `/icons/${name}-32.png` } }),
    browser.action.setBadgeText({ text: problem ? "!" : "" }),
    browser.action.setBadgeBackgroundColor({ color: problem ? "#5b616b" : "#f5a623" }),
    browser.action.setBadgeTextColor({ color: problem ? "#ffffff" : "#1e2126" }),
    browser.action.setTitle({
      title: problem ? `whowrote: ${explainProblem(problem).title}` : "whowrote",
    }),
  ]);
}
