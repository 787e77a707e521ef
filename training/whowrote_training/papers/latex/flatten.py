"""Do the part of TeX's work that a parser cannot: follow includes, expand macros, pick branches.

The result is the document's body as one string of LaTeX. It has no comments, definitions, figures
or environments, since macros open and close those in ways that do not nest.
"""

import posixpath
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from whowrote.paper.placeholders import CODE
from whowrote_training.papers.files import Files, Outside
from whowrote_training.papers.latex import vocabulary as known
from whowrote_training.papers.latex.conditions import Conditions
from whowrote_training.papers.latex.glossary import Glossary
from whowrote_training.papers.latex.macros import Commands, Definitions
from whowrote_training.papers.latex.output import Output
from whowrote_training.papers.latex.stream import Stream, text_of
from whowrote_training.papers.latex.tokens import PAR, Token, literal, tokenize
from whowrote_training.papers.limits import MAX_DEPTH, MAX_INCLUDES, MAX_SOURCE_BYTES, MB
from whowrote_training.papers.paper import BrokenPaper

_HAS_PREAMBLE = re.compile(r"^[^%\n]*\\(documentclass|documentstyle|begin ?\{document\})", re.M)
_ABSTRACT_PARTS = 5  # Astronomy & Astrophysics: context, aims, methods, results, conclusions.


def flatten(files: Files, main: str, note: Callable[[str], None]) -> str:
    return _Flattener(files, main, note).run()


class _Flattener:
    def __init__(self, files: Files, main: str, note: Callable[[str], None]) -> None:
        self._files, self._main, self._note = files, main, note
        self._stream, self._out = Stream(), Output()
        self._defined = Definitions(self._stream)
        self._conditions = Conditions(self._stream, self._defined.macros, self._out)
        self._within: tuple[str, ...] = ()  # Of the command in hand.
        self._in_body = self._finished = False
        self._documents = 0  # An included file may be a whole document too.
        self._front: list[str | Sequence[Token]] = []  # A title or abstract in the preamble.
        self._noted: set[str] = set()
        self._size = self._includes = 0
        self._commands: Commands = {
            **self._defined.commands,
            **self._conditions.commands,
            **Glossary(self._stream).commands,
            **{name: partial(self._stream.skip, spec) for name, spec in known.SILENT.items()},
            **{name: partial(self._listing, spec) for name, spec in known.LISTINGS.items()},
            **dict.fromkeys(known.TITLES, self._title),
            **dict.fromkeys(known.ABSTRACTS, self._abstract),
            **dict.fromkeys(known.INCLUDES, self._input),
            **dict.fromkeys(known.IMPORTS, self._import),
            **dict.fromkeys(("usepackage", "RequirePackage"), self._usepackage),
            **dict.fromkeys(("documentclass", "documentstyle"), self._documentclass),
            "begin": self._begin,
            "end": self._end,
            "endabstract": partial(self._stream.insert, r"\stopabstract{}"),
            "endinput": self._stream.close_file,
            "csname": self._csname,
            "IfFileExists": lambda: self._conditions.choose(bool(self._find(self._file_name()))),
        }

    def run(self) -> str:
        text = self._files.read(self._main) or ""
        self._in_body = not _HAS_PREAMBLE.search(text)
        self._count(text)
        self._open(self._main, text)
        while not self._finished and (token := self._stream.next()):
            if not (token.text[0] == "\\" and self._obey(token)) and self._in_body:
                self._out.write(token.text)
        flat = self._out.finish()
        if self._documents:
            raise BrokenPaper(r"it ends before \end{document}")
        if not self._in_body:
            raise BrokenPaper(r"it has no \begin{document}")
        return flat

    def _obey(self, token: Token) -> bool:
        name, self._within = token.text[1:], token.within
        if macro := self._defined.macros.get(name):
            if token.text not in token.within:
                macro.expand(self._stream, (*token.within, token.text))
                return True
            if not (self._out.dropping or name in self._commands):
                self._note_once(f"{token.text} uses itself, and was expanded once")
        if command := self._commands.get(name):
            command()
            return True
        return self._conditions.run(name) or "@" in name

    def _note_once(self, message: str) -> None:
        if message not in self._noted:
            self._noted.add(message)
            self._note(message)

    def _csname(self) -> None:
        self._stream.insert(
            [Token("\\" + text_of(self._stream.until("\\endcsname")), self._within)]
        )

    def _listing(self, arguments: str) -> None:
        self._stream.skip(arguments)
        self._stream.insert([literal(f" {CODE} ")])

    # The title and the abstract

    def _front_matter(self, *parts: str | Sequence[Token]) -> None:
        """Like LaTeX, hold back what the preamble gives until all macros are defined."""
        if self._in_body:
            self._stream.insert(*parts)
        else:
            self._front += parts

    def _title(self) -> None:
        self._stream.skip("*[")
        self._front_matter(r"\papertitletext{", self._stream.argument(), "}")

    def _abstract(self) -> None:
        self._stream.skip("*[")
        parts: list[str | Sequence[Token]] = []
        while len(parts) < 2 * _ABSTRACT_PARTS and self._stream.ahead() == "{":
            parts += self._stream.argument(), " "
        if parts:
            self._front_matter(r"\startabstract{}", *parts, r"\stopabstract{}")
        elif self._in_body:  # It runs to \endabstract, or to the first section.
            self._stream.insert(r"\startabstract{}")

    # Files

    def _open(self, name: str, text: str) -> None:
        if len(self._within) > MAX_DEPTH:
            raise BrokenPaper(f"its macros and includes nest over {MAX_DEPTH} deep")
        self._stream.open(tokenize(text, (*self._within, name), self._defined.verbatim))

    def _count(self, text: str) -> None:
        self._size += len(text)
        if self._size > MAX_SOURCE_BYTES:
            raise BrokenPaper(f"with its includes it is over {MAX_SOURCE_BYTES // MB} MB")

    def _file_name(self) -> str:
        tokens: list[Token] = []
        if self._stream.ahead() == "{":
            tokens = self._stream.argument()
        else:  # \input file
            self._stream.skip_spaces()
            while (text := self._stream.peek()) not in ("", " ", "}") and text[0] != "\\":
                tokens += filter(None, [self._stream.next()])
        parts = []
        for token in tokens:  # As in \input{\parts/intro}
            macro = self._defined.macros.get(token.text[1:]) if token.text[0] == "\\" else None
            parts.append(macro.text if macro else token.text)
        return "".join(parts).replace("\\_", "_").strip(' "')

    def _find(self, name: str, endings: Sequence[str] = (".tex", "")) -> tuple[str, str] | None:
        """Beside the main file as TeX would, beside the including file, or at an archive's top."""
        self._includes += 1
        if self._includes > MAX_INCLUDES:
            raise BrokenPaper(f"it includes files over {MAX_INCLUDES:,} times")
        including = [part for part in self._within if not part.startswith("\\")][-1:]
        for folder in dict.fromkeys(map(posixpath.dirname, [self._main, *including, ""])):
            for ending in endings:
                path = posixpath.normpath(posixpath.join(folder, name + ending))
                with suppress(Outside):
                    if (text := self._files.read(path)) is not None:
                        self._count(text)
                        return path, text
        return None

    def _input(self, folder: str = "") -> None:
        name = posixpath.join(folder, self._file_name())
        if self._out.dropping or name.endswith((".pgf", ".tikz", ".pdf_tex", ".pstex_t", ".bbl")):
            return
        if not (found := self._find(name)):
            self._note_once(f"left out {name}, which is not inside the project")
        elif found[0] in self._within:
            self._note_once(f"{found[0]} includes itself, and was read once")
        elif found[0].endswith((".sty", ".cls")):
            self._package(found[1])
        else:
            self._open(*found)

    def _import(self) -> None:
        self._stream.take("*")
        self._input(self._file_name())

    def _usepackage(self) -> None:
        self._stream.optional()
        for name in self._stream.name().split(","):
            if found := self._find(name.strip(), [".sty"]):
                self._package(found[1])

    def _package(self, text: str) -> None:
        """Take its simple definitions, and run none of it."""
        stream = Stream()
        stream.open(tokenize(text))
        package = Definitions(stream, in_package=True)
        with suppress(BrokenPaper):  # Packages change the rules of the language as they go.
            while token := stream.next():
                if token.text[0] == "\\" and (define := package.commands.get(token.text[1:])):
                    define()
        self._defined.adopt(package)

    # Environments

    def _documentclass(self) -> None:
        self._stream.skip("[{")
        self._in_body = False

    def _environment(self) -> tuple[str, str]:
        """Its name, and the name that we may know it by."""
        name = self._stream.name()
        return name, self._defined.aliases.get(name, name).rstrip("*")

    def _expand_own(self, name: str, base: str, end: bool) -> bool:
        macros, mark = self._defined.environments.get(name), f"\\begin{{{name}}}"
        if not macros or mark in self._within or known.is_dropped(base):
            return False
        macros[end].expand(self._stream, (*self._within, mark))
        return True

    def _begin(self) -> None:
        stream, (name, base) = self._stream, self._environment()
        if name == "document":
            self._documents += 1
            self._in_body = True
            stream.insert(*self._front)
            self._front = []
        elif known.ABSTRACT_ENVIRONMENT.fullmatch(base) and not self._out.dropping:
            stream.optional()
            self._front_matter(r"\startabstract{}")
            while not self._in_body:
                self._front.append(stream.until("\\end"))
                ended = stream.name()
                self._front.append(rf"\end{{{ended}}}")
                if ended == name:
                    break
        elif not self._in_body or self._expand_own(name, base, end=False):
            pass
        elif known.is_dropped(base):
            self._out.begin_dropping(base)
        elif not self._out.dropping:
            self._begin_text(name, base)

    def _begin_text(self, name: str, base: str) -> None:
        stream = self._stream
        if name in self._defined.statements or base in known.STATEMENTS:
            label, aside = self._defined.statements.get(name, base.title()), stream.optional()
            stream.insert(r"\paragraph{", label, *((" (", aside, ")") if aside else ()), "}")
        elif known.ACKNOWLEDGMENTS.fullmatch(base):
            stream.insert(r"\section{Acknowledgments}")
        elif base in ("appendix", "appendices"):
            stream.insert(r"\appendix{}")
        else:
            bracket = base in known.BLOCKS or stream.peek() == "["
            stream.skip(known.ENVIRONMENT_ARGUMENTS.get(base, "[" * bracket))
            stream.insert([Token(PAR if base in known.BLOCKS else " ")])

    def _end(self) -> None:
        name, base = self._environment()
        if name == "document":
            self._documents = max(self._documents - 1, 0)
            self._finished = not self._documents
            self._stream.close_file()
        elif known.ABSTRACT_ENVIRONMENT.fullmatch(base):
            self._stream.insert(r"\stopabstract{}")
        elif not self._in_body or self._expand_own(name, base, end=True):
            pass
        elif known.is_dropped(base):
            self._out.end_dropping(base)
        else:
            block = base in known.BLOCKS | known.STATEMENTS or name in self._defined.statements
            self._out.write(PAR if block else " ")
