"""A loaded detector."""

import math
import shutil
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from tokenizers import Tokenizer

from whowrote.detect.calibration import Calibration
from whowrote.detect.encoder import Encoder, choose_session
from whowrote.detect.folder import CARD, MODEL_FILES, NGRAMS, SHIPPED, TOKENIZER, load_settings
from whowrote.detect.ngrams import NgramModel
from whowrote.detect.phrases import find_phrases
from whowrote.detect.reader import Reader
from whowrote.detect.result import (
    DEFAULT_SENSITIVITY,
    FALSE_FLAG_RATES,
    Detection,
    Device,
    Passage,
    Sensitivity,
)
from whowrote.detect.scoring import Evidence, score_post
from whowrote.detect.verdict import judge, score_sentences, screen
from whowrote.errors import SetupError
from whowrote.text import Prose

_POSTS_AT_ONCE = 256


class Detector:
    """Safe to share between threads. In a server that forks, create it after the fork."""

    def __init__(
        self, model: Path | str | None = None, device: Device = "auto", threads: int | None = None
    ) -> None:
        """`model` is a detector's folder, and `threads` the cores to use (all, by default)."""
        self.folder = Path(model or SHIPPED)
        self.settings = load_settings(self.folder)
        self.name = self.settings.name
        try:
            session, batch_tokens = choose_session(self.folder, device)
            tokenizer = Tokenizer.from_file(str(self.folder / TOKENIZER))
            ngrams = NgramModel.load(self.folder / NGRAMS)
        except SetupError:
            raise
        except Exception as error:  # These three libraries raise a bare Exception or their own.
            raise SetupError(f"The model in {self.folder} does not load: {error}") from error
        encoder = Encoder(session, batch_tokens, self.settings.marks, threads)
        self.provider = encoder.provider
        self.reader = Reader(tokenizer, ngrams, encoder, self.settings.gate)

    def detect(
        self, text: str, sensitivity: Sensitivity = DEFAULT_SENSITIVITY, explain: bool = False
    ) -> Detection:
        return self.detect_many([text], sensitivity, explain)[0]

    def detect_many(
        self,
        texts: Sequence[str],
        sensitivity: Sensitivity = DEFAULT_SENSITIVITY,
        explain: bool = False,
    ) -> list[Detection]:
        """A result for each text, in order; each is what `detect` gives for that text alone."""
        if isinstance(texts, str):
            raise TypeError("detect_many takes a list of texts. For one text, call detect.")
        if sensitivity not in FALSE_FLAG_RATES:
            raise ValueError(f"sensitivity is one of {', '.join(FALSE_FLAG_RATES)}.")
        results = []
        for post in self._read(texts):
            if isinstance(post, Detection):
                results.append(post)
            else:
                result = judge(*post, self.settings, sensitivity)
                results.append(self._explain(result, *post) if explain else result)
        return results

    def calibrate(self, human_texts: Iterable[str], out: Path) -> int:
        """Write this model to `out` with thresholds from these people's posts; count those used."""
        if out.resolve() == self.folder.resolve():
            raise SetupError(f"{out} holds the model in use. Choose another folder.")
        scored = [
            (post[0].words, score_post(post[1], self.settings.blend)[0])
            for post in self._read(human_texts)
            if not isinstance(post, Detection)
        ]
        settings = self.settings.model_copy(update={"calibration": Calibration.fit(scored)})
        out.mkdir(parents=True, exist_ok=True)
        for name in MODEL_FILES:
            shutil.copyfile(self.folder / name, out / name)
        settings.save(out)
        card = self.folder / CARD
        (out / CARD).write_text(
            f"# {settings.name}\n\nThe weights of {self.name}, with thresholds set from"
            f" {len(scored):,} other posts. The card below describes the first thresholds.\n\n"
            + (card.read_text(encoding="utf-8") if card.exists() else ""),
            encoding="utf-8",
        )
        return len(scored)

    def _read(self, texts: Iterable[str]) -> Iterable[Detection | tuple[Prose, Evidence]]:
        """Each text's prose and evidence, or why it is not scored."""
        texts = iter(texts)
        while screened := [screen(text) for text in islice(texts, _POSTS_AT_ONCE)]:
            posts = [each.texts for each in screened if isinstance(each, Prose)]
            evidence = iter(self.reader.read(posts))
            for each in screened:
                yield (each, next(evidence)) if isinstance(each, Prose) else each

    def _explain(self, result: Detection, prose: Prose, evidence: Evidence) -> Detection:
        phrases = []
        blend = self.settings.blend
        for span, gain in find_phrases(self.reader, blend, prose, evidence, result.passages):
            start, end = prose.mapped.source(*span)
            phrases.append(Passage(start=start, end=end, score=round(1 - math.exp(-gain), 5)))
        sentences = score_sentences(prose, evidence, self.settings)
        return result.model_copy(update={"sentences": sentences, "phrases": phrases})
