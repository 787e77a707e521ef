import type { ComponentChildren } from "preact";

interface TabsProps<T extends string> {
  tabs: Record<NoInfer<T>, { label: string; content: ComponentChildren }>;
  selected: T;
  onSelect(tab: NoInfer<T>): void;
}

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Every tab stays mounted, so a draft survives a look at another. */
export function Tabs<T extends string>({ tabs, selected, onSelect }: TabsProps<T>) {
  const ids = Object.keys(tabs) as T[];

  function onKeyDown({ key }: KeyboardEvent) {
    const next = ids.at((ids.indexOf(selected) + (ARROWS[key] ?? 0)) % ids.length);
    if (!next || next === selected) return;
    onSelect(next);
    document.getElementById(`tab-${next}`)?.focus();
  }

  return (
    <>
      <div role="tablist" onKeyDown={onKeyDown}>
        {ids.map((id) => (
          <button
            type="button"
            role="tab"
            key={id}
            id={`tab-${id}`}
            aria-controls={id}
            aria-selected={id === selected}
            tabIndex={id === selected ? 0 : -1}
            onClick={() => onSelect(id)}
          >
            {tabs[id].label}
          </button>
        ))}
      </div>
      {ids.map((id) => (
        <div
          class="stack"
          role="tabpanel"
          key={id}
          id={id}
          aria-labelledby={`tab-${id}`}
          hidden={id !== selected}
        >
          {tabs[id].content}
        </div>
      ))}
    </>
  );
}
