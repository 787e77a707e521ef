"""Which of a row's fields hold the candidate, the reference, the source and the document."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from whowrote.files.columns import Columns, Names

# In order of preference.
USUAL = {
    "candidate": ("candidate", "translation", "hypothesis", "hyp", "mt", "target", "text"),
    "reference": ("reference", "ref"),
    "source": ("source_text", "source", "src", "original"),
    "document": ("document", "doc", "doc_id", "document_id"),
}


@dataclass(frozen=True)
class ItemColumns(Columns):
    """To the table reader, the text is the candidate."""

    chosen: Names = field(default_factory=Names)
    named: Mapping[str, str] = field(default_factory=dict)
    """What the user named, by role. The empty string means no column."""

    def column(self, role: str, fields: tuple[str, ...]) -> str | None:
        names = [self.named[role]] if role in self.named else USUAL[role]
        found = (Columns(Names(text=name)).find(fields).text for name in names)
        return next(filter(None, found), None)

    def find(self, fields: tuple[str, ...]) -> Names:
        return Names(text=self.column("candidate", fields))

    def no_text(self, fields: Iterable[str], role: str = "candidate") -> str:
        return (
            f"no column named {self.named.get(role, role)}, only: {', '.join(fields)[:200]}."
            f" Name the right one with --column {role}=NAME."
        )
