"""Terms and acronyms, as the glossaries, acronym and acro packages define and print them."""

import re
from dataclasses import dataclass
from functools import partial

from whowrote_training.papers.latex.macros import Commands
from whowrote_training.papers.latex.stream import Stream, text_of
from whowrote_training.papers.latex.tokens import Token

# Command: which form it prints. "first" is both forms once, and the short one after that.
_FORMS = {
    **dict.fromkeys(("gls", "ac", "glspl", "acp"), "first"),
    **dict.fromkeys(("acs", "acsp", "acrshort", "acrshortpl", "glsentryshort"), "short"),
    **dict.fromkeys(("acl", "aclp", "acrlong", "acrlongpl", "glsentrylong"), "long"),
    **dict.fromkeys(("acf", "acfp", "acrfull", "acrfullpl"), "both"),
}


def _latex(tokens: list[Token]) -> str:
    return "".join(text + " " * bool(re.fullmatch(r"\\[a-zA-Z]+", text)) for text, _ in tokens)


@dataclass
class _Term:
    short: str
    long: str = ""
    plural: str = ""
    used: bool = False


class Glossary:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._terms: dict[str, _Term] = {}
        self.commands: Commands = {
            **dict.fromkeys(("newacronym", "newabbreviation"), self._newacronym),
            **dict.fromkeys(("acro", "acrodef", "newacro"), self._acro),
            **dict.fromkeys(("newglossaryentry", "DeclareAcronym"), self._entry),
            **{
                spelling: partial(self._print, spelling)
                for name in _FORMS
                for spelling in (name, name.capitalize())
            },
        }

    def _newacronym(self) -> None:
        self._stream.optional()
        key, short = self._stream.name(), _latex(self._stream.argument())
        self._terms[key] = _Term(short, _latex(self._stream.argument()))

    def _acro(self) -> None:
        key, short = self._stream.name(), _latex(self._stream.optional() or [])
        self._terms[key] = _Term(short or key, _latex(self._stream.argument()))

    def _entry(self) -> None:
        key, fields, pairs = self._stream.name(), {}, Stream()
        pairs.open(iter([*self._stream.argument(), Token(",")]))
        while pairs.ahead():
            field, _, value = _latex(pairs.until(",")).partition("=")
            fields[field.strip()] = value.strip()
        short = fields.get("text") or fields.get("name") or fields.get("short") or key
        self._terms[key] = _Term(short, fields.get("long", ""), fields.get("plural", ""))

    def _print(self, command: str) -> None:
        if self._stream.ahead() not in ("*", "[", "{"):
            return  # Some other \ac.
        self._stream.skip("*[")
        key = text_of(self._stream.argument())
        term, form = self._terms.setdefault(key, _Term(key)), _FORMS[command.lower()]
        short, long = term.short, term.long
        if command.endswith(("p", "pl")):
            short, long = term.plural or f"{short}s", long and f"{long}s"
        if form == "first":
            form, term.used = "short" if term.used else "both", True
        text = {"short": short, "long": long, "both": f"{long} ({short})"}[form] if long else short
        if command[0].isupper():
            text = re.sub(r"^\{?\w", lambda first: first[0].upper(), text)
        self._stream.insert(text)
