/** The toolbar icon's drawing at the size of text: three lines, the middle one highlighted. */
export function Mark() {
  return (
    <svg class="mark" viewBox="0 0 14 14" width="14" height="14" aria-hidden="true">
      <rect y="4.5" width="14" height="5" rx="1.5" fill="#f5a623" />
      <path d="M2.5 2h9M2.5 12h5" stroke="currentColor" stroke-width="1.5" stroke-linecap="round" />
      <path d="M2.5 7h9" stroke="#3a2600" stroke-width="1.5" stroke-linecap="round" />
    </svg>
  );
}
