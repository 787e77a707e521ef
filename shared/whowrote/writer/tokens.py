"""From prompts to tokens. Only a chat template can give a special token; no text can."""

import json
import re
from datetime import datetime
from pathlib import Path
from typing import Any, NoReturn

from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from whowrote.errors import SetupError
from whowrote.writer.interface import Prompt, Tuned, WriterError, encodable


def _refuse(message: str) -> NoReturn:
    raise WriterError(f"The model's chat template refuses these messages: {message}")


class Tokens:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True  # As the ordinary characters that spell them.
        added = self.tokenizer.get_added_tokens_decoder().items()
        self._special = {token.content: number for number, token in added if token.special}
        self.special = frozenset(self._special.values())
        spellings = sorted(self._special, key=len, reverse=True)
        self._spelled = re.compile(f"({'|'.join(map(re.escape, spellings)) or '(?!)'})")

        config_file, template_file = (
            folder / "tokenizer_config.json",
            folder / "chat_template.jinja",
        )
        config = json.loads(config_file.read_bytes()) if config_file.is_file() else {}
        template = config.get("chat_template")
        if template_file.is_file():
            template = template_file.read_text("utf-8")
        names: dict[str, Any] = {
            name: token["content"] if isinstance(token, dict) else token
            for name, token in config.items()
            if name.endswith("_token")
        }
        names |= {"raise_exception": _refuse, "strftime_now": datetime.now().strftime}
        jinja = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
        self._template = jinja.from_string(template, names) if isinstance(template, str) else None

    def of(self, prompt: Prompt) -> list[int]:
        if isinstance(prompt, Tuned):
            return self.plain(prompt.text)
        if self._template is None:
            raise SetupError("The writer's model has no chat template. Choose an Instruct model.")
        # The template sees a number for each text, so any special token in its output is its own.
        slots = [{"role": each.role, "content": f"\0{at}\0"} for at, each in enumerate(prompt)]
        frame = self._template.render(messages=slots, add_generation_prompt=True)
        tokens = []
        for part in self._spelled.split(frame):
            if part in self._special:
                tokens.append(self._special[part])
            else:
                tokens += self.plain(
                    re.sub(r"\0(\d+)\0", lambda n: prompt[int(n[1])].content, part)
                )
        return tokens

    def plain(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(encodable(text), add_special_tokens=False).ids)
