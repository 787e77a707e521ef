"""Ends a text that comes in pieces at its stop string, which may span several of them."""


class Stop:
    def __init__(self, stop: str | None) -> None:
        self._stop = stop or ""
        self.held = ""
        """The end of the text so far, which may turn out to begin the stop string."""
        self.reached = False

    def let_through(self, more: str) -> str:
        text, stop = self.held + more, self._stop
        if stop and stop in text:
            self.held, self.reached = "", True
            return text.partition(stop)[0]
        begun = next((n for n in range(len(stop) - 1, 0, -1) if text.endswith(stop[:n])), 0)
        self.held = text[len(text) - begun :]
        return text[: len(text) - begun]
