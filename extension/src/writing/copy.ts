export function copy(text: string, tell: (message: string, isError?: boolean) => void): void {
  navigator.clipboard.writeText(text).then(
    () => tell("Copied."),
    () => tell("The browser does not allow copying.", true),
  );
}
