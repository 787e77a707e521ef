"""A paper's own commands and environments: how they are defined, and what they expand to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from whowrote.paper.placeholders import CODE
from whowrote_training.papers.latex.stream import Stream, text_of
from whowrote_training.papers.latex.tokens import Token, tokenize
from whowrote_training.papers.latex.vocabulary import PROTECTED, is_dropped, is_known
from whowrote_training.papers.limits import MAX_DEPTH
from whowrote_training.papers.paper import BrokenPaper

Commands = dict[str, Callable[[], object]]  # By name, without the backslash.

_PARAMETERS = {f"#{number}": number - 1 for number in range(1, 10)}


@dataclass(frozen=True)
class Parameter:
    default: Sequence[Token] | None = None  # Makes it optional.
    ends: Sequence[str] = ()  # As in \def\range#1-#2;{...}


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()
    prefix: Sequence[str] = ()  # As in \def\etal/{...}

    @cached_property
    def text(self) -> str:
        """For a macro that holds a value, such as a number or a folder's name."""
        return text_of(self.body)[:255]

    def expand(self, stream: Stream, within: tuple[str, ...]) -> None:
        if len(within) > MAX_DEPTH:
            raise BrokenPaper(f"its macros and includes nest over {MAX_DEPTH} deep")
        for text in self.prefix:
            stream.take(text)
        arguments = [_read(parameter, stream) for parameter in self.parameters]
        parts: list[Sequence[Token]] = []
        own: list[Token] = []
        for text, _ in self.body:
            if (at := _PARAMETERS.get(text, 9)) < len(arguments):
                parts += own, arguments[at]
                own = []
            elif text == "##" or (own and own[-1].text == "#" and text[0].isdigit()):
                # ##1 is a parameter of a definition inside this one.
                pieces = ["#"] if text == "##" else [own.pop().text + text[0], text[1:]]
                own += (Token(piece, within) for piece in pieces if piece)
            else:
                own.append(Token(text, within))
        stream.insert(*parts, own)


def _read(parameter: Parameter, stream: Stream) -> Sequence[Token]:
    if parameter.default is not None:
        given = stream.optional()
        return parameter.default if given is None else given
    if not parameter.ends:
        return stream.argument()
    tokens = stream.until(parameter.ends[0])
    for text in parameter.ends[1:]:
        stream.take(text)
    return tokens


class Definitions:
    def __init__(self, stream: Stream, in_package: bool = False) -> None:
        self._stream, self._in_package = stream, in_package
        self.macros: dict[str, Macro] = {}
        self.environments: dict[str, tuple[Macro, Macro]] = {}
        self.aliases: dict[str, str] = {}  # Of environments.
        self.statements: dict[str, Sequence[Token]] = {}  # "thm" is a "Theorem".
        self.verbatim: dict[str, str] = {}
        self.commands: Commands = {
            **dict.fromkeys(("def", "gdef", "edef", "xdef"), self._def),
            **dict.fromkeys(
                ("newcommand", "renewcommand", "DeclareRobustCommand", "newrobustcmd"),
                self._newcommand,
            ),
            **dict.fromkeys(
                ("NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand"),
                self._document_command,
            ),
            **dict.fromkeys(("newenvironment", "renewenvironment"), self._newenvironment),
            "providecommand": partial(self._newcommand, replace=False),
            "let": self._let,
            "newtheorem": self._newtheorem,
            "excludecomment": partial(self._verbatim, "", ""),
            "lstnewenvironment": partial(self._verbatim, CODE, "[[{{"),
            "DefineVerbatimEnvironment": partial(self._verbatim, CODE, "{{"),
        }

    def adopt(self, other: "Definitions") -> None:
        self.macros.update(other.macros)
        self.environments.update(other.environments)
        self.aliases.update(other.aliases)
        self.statements.update(other.statements)
        self.verbatim.update(other.verbatim)

    def _simple(self, body: Sequence[Token]) -> bool:
        """A package's command that is built on LaTeX's internals is layout, not words."""
        return not (self._in_package and any("@" in text and len(text) > 2 for text, _ in body))

    def _define(self, command: str, macro: Macro) -> None:
        name = command[1:]
        known = name in PROTECTED or (self._in_package and (is_known(name) or not name.isalpha()))
        if command.startswith("\\") and not known and self._simple(macro.body):
            self.macros[name] = macro

    def _parameters(self) -> list[Parameter]:
        count = text_of(self._stream.optional())
        parameters = [Parameter()] * (_PARAMETERS.get(f"#{count}", -1) + 1)
        if (default := self._stream.optional()) is not None:
            parameters[:1] = [Parameter(default)]
        return parameters

    def _newcommand(self, replace: bool = True) -> None:
        self._stream.take("*")
        command, parameters = self._stream.name(), self._parameters()
        macro = Macro(self._stream.argument(), parameters)
        if replace or command[1:] not in self.macros:
            self._define(command, macro)

    def _def(self) -> None:
        command = self._stream.single().text
        if not command.startswith("\\"):
            return
        self._stream.skip_spaces()
        delimiters: list[list[str]] = [[]]
        for text, _ in self._stream.until("{"):
            if text in _PARAMETERS:
                delimiters.append([])
            elif text != " ":
                delimiters[-1].append(text)
        parameters = [Parameter(ends=ends) for ends in delimiters[1:]]
        macro = Macro(self._stream.until("}"), parameters, delimiters[0])
        self._define(command, macro)

    def _document_command(self) -> None:
        command, kinds, parameters = self._stream.name(), Stream(), []
        kinds.open(iter(self._stream.argument()))
        body = self._stream.argument()
        while kind := kinds.single().text:
            if kind in "mO":
                parameters.append(Parameter(kinds.argument() if kind == "O" else None))
            elif kind != "+":
                return  # Its body would test for arguments, which is beyond a simple macro.
        self._define(command, Macro(body, parameters))

    def _let(self) -> None:
        command = self._stream.single().text
        self._stream.take("=")
        meaning = self._stream.single()
        if meaning.text:
            self._define(command, self.macros.get(meaning.text[1:]) or Macro([meaning]))

    def _newenvironment(self) -> None:
        self._stream.take("*")
        name, parameters = self._stream.name(), self._parameters()
        begin, end = self._stream.argument(), self._stream.argument()
        for text, _ in end:  # As in {\equation}{\endequation}
            if text.startswith("\\end") and is_dropped(text[4:]):
                self.aliases[name] = text[4:]
                return
        if self._simple([*begin, *end]):
            self.environments[name] = Macro(begin, parameters), Macro(end)

    def _newtheorem(self) -> None:
        self._stream.take("*")
        name = self._stream.name()
        self._stream.optional()
        self.statements[name] = self._stream.argument() or list(tokenize(name))
        self._stream.optional()

    def _verbatim(self, stand_in: str, arguments: str) -> None:
        self.verbatim[self._stream.name()] = stand_in
        self._stream.skip(arguments)
