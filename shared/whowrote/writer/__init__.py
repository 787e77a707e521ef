"""Text generation: the local model, or an OpenAI-compatible endpoint."""

from whowrote.detect.result import Device
from whowrote.errors import SetupError
from whowrote.writer.interface import Writer

DEFAULT = "HuggingFaceTB/SmolLM2-360M-Instruct"
NO_MODEL = "--writer-url needs --writer-model: the name that the endpoint knows its model by."


def open_writer(
    model: str | None = None,
    url: str | None = None,
    key: str | None = None,
    device: Device = "auto",
    threads: int | None = None,
) -> Writer:
    """The endpoint at `url` if one is given, and otherwise a local model. Needs `write`."""
    if url:
        if not model:
            raise SetupError(NO_MODEL)
        from whowrote.writer.endpoint import EndpointWriter

        return EndpointWriter(url, model, key)
    from whowrote.writer.local import LocalWriter

    return LocalWriter(model or DEFAULT, device, threads)
