import { type FunctionComponent, render } from "preact";
import { type Configuration, useConfiguration } from "../settings/use-settings";
import "./controls.css";
import "./screens.css";

/** Draws one of the extension's own pages, once the settings have loaded. */
export function showScreen(Screen: FunctionComponent<Configuration>): void {
  function Configured() {
    const configuration = useConfiguration();
    return configuration ? <Screen {...configuration} /> : null;
  }
  render(<Configured />, document.querySelector("main") as HTMLElement);
}

export function Title({ children }: { children: string }) {
  return (
    <h1>
      <img src="/icons/on-128.png" alt="" />
      {children}
    </h1>
  );
}
