"""The tokens still to be read, and the ways that commands take arguments from them."""

from collections.abc import Iterable, Iterator, Sequence

from whowrote_training.papers.latex.tokens import Token, tokenize
from whowrote_training.papers.limits import MAX_EXPANSION
from whowrote_training.papers.paper import BrokenPaper


def text_of(tokens: Iterable[Token] | None) -> str:
    return "".join(token.text for token in tokens or ()).strip()


class Stream:
    def __init__(self) -> None:
        self._stack: list[Token | Iterator[Token]] = []  # An iterator is an open file.
        self._inserted = 0

    def open(self, file: Iterator[Token]) -> None:
        self._stack.append(file)

    def close_file(self) -> None:
        while self._stack and isinstance(self._stack.pop(), Token):
            pass

    def insert(self, *parts: str | Sequence[Token]) -> None:
        """Put LaTeX or tokens in front of what is left."""
        for part in reversed(parts):
            tokens = list(tokenize(part)) if isinstance(part, str) else part
            self._inserted += 1 + sum(len(token.text) for token in tokens)
            if self._inserted > MAX_EXPANSION:
                raise BrokenPaper(f"its macros expand to over {MAX_EXPANSION:,} characters")
            self._stack.extend(reversed(tokens))

    def next(self) -> Token | None:
        while self._stack:
            top = self._stack[-1]
            if isinstance(top, Token):
                self._stack.pop()
                return top
            if token := next(top, None):
                return token
            self._stack.pop()
        return None

    def peek(self) -> str:
        token = self.next()
        if token:
            self._stack.append(token)
        return token.text if token else ""

    def ahead(self) -> str:
        """The next token that is not a space. Nothing is used up, but spaces become one."""
        spaced = self.skip_spaces()
        text = self.peek()
        if spaced:
            self._stack.append(Token(" "))
        return text

    def skip_spaces(self) -> bool:
        spaced = False
        while self.peek() == " ":
            spaced = bool(self.next())
        return spaced

    def take(self, text: str) -> bool:
        """Use up `text`, and spaces before it, if it comes next."""
        if self.ahead() != text:
            return False
        self.skip_spaces()
        self.next()
        return True

    def until(self, end: str) -> list[Token]:
        """All before the next `end` that is outside braces. `end` is used up."""
        tokens: list[Token] = []
        depth = 0
        while token := self.next():
            if token.text == end and depth <= 0:
                return tokens
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        raise BrokenPaper(f'a closing {end} is missing after "{text_of(tokens[:20])[:60]}"')

    def single(self) -> Token:
        """A command or one character."""
        self.skip_spaces()
        token = self.next() or Token("")
        if len(token.text) > 1 and token.text.isalnum():
            self.insert([Token(token.text[1:])])
            return Token(token.text[0])
        return token

    def argument(self) -> list[Token]:
        if self.take("{"):
            return self.until("}")
        return [] if self.ahead() in ("}", "") else [self.single()]

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None

    def name(self) -> str:
        return text_of(self.argument())

    def skip(self, arguments: str) -> None:
        """Use up a list of arguments, in the vocabulary's notation."""
        for kind in arguments:
            if kind == "*":
                self.take("*")
            elif kind == "[":
                self.optional()
            elif kind == "c" or self.ahead().startswith("{"):
                self.argument()
