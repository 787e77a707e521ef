export function submitOnControlEnter({ key, ctrlKey, metaKey, target }: KeyboardEvent): void {
  if (key === "Enter" && (ctrlKey || metaKey))
    (target as HTMLTextAreaElement).form?.requestSubmit();
}
