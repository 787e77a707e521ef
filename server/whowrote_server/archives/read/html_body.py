"""Stack Exchange stores posts as HTML. As Markdown, their code and quotes can be skipped."""

from markdownify import markdownify

from whowrote.detect.result import MAX_CHARACTERS

# Tags and entities can make a post's HTML several times as long as its text.
_LONGEST = 4 * MAX_CHARACTERS


def to_markdown(html: str) -> str:
    """Raises RecursionError on tags that are nested hundreds deep."""
    if len(html) > _LONGEST:
        return html  # The detector says that it is too long.
    # The wrapper keeps a body that is only a URL from being taken for one to fetch.
    return markdownify(f"<div>{html}</div>", heading_style="atx", escape_underscores=False)
