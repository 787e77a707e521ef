interface TextBoxProps {
  label: string;
  placeholder: string;
  rows: number;
  value: string;
  onChange(value: string): void;
}

/** Control-Enter submits its form. */
export function TextBox({ label, onChange, ...rest }: TextBoxProps) {
  return (
    <textarea
      {...rest}
      aria-label={label}
      required
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
      onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
        if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
      }}
    />
  );
}
