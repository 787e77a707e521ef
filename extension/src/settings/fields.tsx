export function Managed({ when }: { when: boolean }) {
  return when ? <span class="quiet managed">Set by your administrator</span> : null;
}

interface SwitchProps {
  label: string;
  on: boolean;
  managed: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, on, managed, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <span>
        {label}
        <Managed when={managed} />
      </span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={on}
        checked={on}
        disabled={managed}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

interface ChoiceProps<T extends string> {
  legend: string;
  options: Record<T, { label: string; hint: string }>;
  value: T;
  managed: boolean;
  onChange(value: T): void;
}

export function Choice<T extends string>(props: ChoiceProps<T>) {
  const { legend, options, value, managed, onChange } = props;
  return (
    <fieldset class="box" disabled={managed}>
      <legend>
        <h2>{legend}</h2>
        <Managed when={managed} />
      </legend>
      {(Object.keys(options) as T[]).map((option) => (
        <label class="choice" key={option}>
          <input
            type="radio"
            name={legend}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>
            {options[option].label}
            <span class="quiet">{options[option].hint}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
