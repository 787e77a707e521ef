"""The writer that runs a Llama-shaped model on this machine."""

from collections import defaultdict, deque
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Event

from whowrote.detect.result import Device
from whowrote.errors import SetupError
from whowrote.writer import DEFAULT
from whowrote.writer.adapter import Adapter
from whowrote.writer.interface import Page, Piece, Prompt, PromptTooLong, Sampling, Tuned
from whowrote.writer.network import Batch, Network, Tuning
from whowrote.writer.page import LocalPage
from whowrote.writer.prefixes import Prefixes, chunks, common_length
from whowrote.writer.sample import Draft
from whowrote.writer.store import name_of, prepare
from whowrote.writer.tokens import Tokens

BATCH_ROWS = 16
# Past their common prefix, prompts' ends up to this long are read side by side, a token a step.
SHORT_END = 8
ADAPTERS_KEPT = 12
_Version = tuple[Path, int]  # An adapter's file, and when it was saved.


class LocalWriter:
    """`model` is a name on huggingface.co or a folder. It is fetched and built on first use."""

    host: str | None = None

    def __init__(
        self, model: str = DEFAULT, device: Device = "auto", threads: int | None = None
    ) -> None:
        folder = prepare(model)
        self.model = name_of(model)
        self.tokens = Tokens(folder)
        self.network = Network(folder, device, threads)
        self._prefixes = Prefixes(self.network)
        self._tuning = lru_cache(ADAPTERS_KEPT)(self._load)

    def takes(self, adapter: Path) -> bool:
        return adapter.is_file() and self._tuning(_version(adapter)) is not None

    def write(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event | None = None
    ) -> Generator[Piece, None, None]:
        groups: dict[_Version | None, list[tuple[int, list[int]]]] = defaultdict(list)
        for index, prompt in enumerate(prompts):
            tokens = self._encode(prompt)
            adapter = _version(prompt.adapter) if isinstance(prompt, Tuned) else None
            groups[adapter].append((index, tokens))
        for adapter, group in groups.items():
            for at in range(0, len(group), BATCH_ROWS):
                rows = dict(group[at : at + BATCH_ROWS])
                yield from self._write_batch(rows, adapter, sampling, cancel or Event())

    def open(
        self, opening: Tuned, sampling: Sampling, cancel: Event, after: Tuned | None = None
    ) -> Page | None:
        past = self.network.no_past
        if after:
            text, reader = chunks(self._encode(after)), _version(after.adapter)
            if (read := self._prefixes.read(text, reader, self._tuned(reader), cancel)) is None:
                return None
            past = read
        taken = past.shape[2]
        wanted = len(self._encode(opening, taken)) + sampling.max_tokens
        room = min(wanted, self.network.shape.context - taken)
        batch = Batch(self.network, self._tuned(_version(opening.adapter)), [past], room)
        sampling = replace(sampling, max_tokens=room)
        return LocalPage(batch, self.tokens, opening.text, sampling, cancel)

    def _encode(self, prompt: Prompt, taken: int = 0) -> list[int]:
        if isinstance(prompt, Tuned) and not self.takes(prompt.adapter):
            raise SetupError(f"{prompt.adapter} is not an adapter for {self.model}.")
        tokens, context = self.tokens.of(prompt), self.network.shape.context
        if not tokens:
            raise ValueError("A prompt is empty.")
        if taken + len(tokens) >= context:
            raise PromptTooLong(f"The text is over the {context:,} tokens that the model reads.")
        return tokens

    def _tuned(self, adapter: _Version | None) -> Tuning:
        return (self._tuning(adapter) if adapter else None) or {}

    def _load(self, version: _Version) -> Tuning | None:
        adapter = Adapter.load(version[0])
        # Without the owner's name, so that a copy in a folder takes the same adapters.
        same_base = Path(adapter.base).name.lower() == Path(self.model).name.lower()
        return self.network.tuning(adapter) if same_base else None

    def _write_batch(
        self,
        prompts: dict[int, list[int]],
        adapter: _Version | None,
        sampling: Sampling,
        cancel: Event,
    ) -> Generator[Piece, None, None]:
        tuning = self._tuned(adapter)
        common = common_length([tokens[:-1] for tokens in prompts.values()])
        pasts, rows = [], []
        for index, tokens in prompts.items():
            read = common if len(tokens) - common <= SHORT_END else len(tokens) - 1
            text = chunks(tokens[:common]) + chunks(tokens[common:read])
            if (past := self._prefixes.read(text, adapter, tuning, cancel)) is None:
                return
            pasts.append(past)
            room = self.network.shape.context - len(tokens)
            rows.append((deque(tokens[read:]), Draft(index, self.tokens, sampling, room)))

        longest = max(past.shape[2] for past in pasts)
        room = min(SHORT_END + sampling.max_tokens, self.network.shape.context - longest)
        batch = Batch(self.network, tuning, pasts, room)
        del pasts
        while not cancel.is_set():
            step = [[unread.popleft()] for unread, _ in rows]
            writing = [row for row, (unread, _) in enumerate(rows) if not unread]
            for row, logits in zip(writing, batch.read(step, writing), strict=True):
                unread, draft = rows[row]
                token, piece = draft.extend(logits)
                if not piece.finish:
                    unread.append(token)
                if piece.text or piece.finish:
                    yield piece
            going = [row for row, (unread, _) in enumerate(rows) if unread]
            if not going:
                return
            if len(going) < len(rows):
                rows = [rows[row] for row in going]
                batch.keep(going)


def _version(adapter: Path) -> _Version:
    return adapter, adapter.stat().st_mtime_ns
