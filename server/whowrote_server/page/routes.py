"""`/` and the extension's zips."""

from flask import Blueprint, Response, render_template, send_file

from whowrote.detect.result import DEFAULT_SENSITIVITY, FALSE_FLAG_RATES
from whowrote.paper.result import HEADINGS, NOTICE
from whowrote.translation.result import LABELS, REASONS
from whowrote_server import wording
from whowrote_server.api.errors import Refusal
from whowrote_server.page.downloads import BROWSERS, NOT_BUILT, extension_zip


def page_routes(writer_host: str | None) -> Blueprint:
    routes = Blueprint("page", __name__, static_folder="static", template_folder="templates")

    @routes.get("/")
    def page() -> str:
        said = {
            "verdicts": wording.VERDICTS,
            "reasons": wording.REASONS,
            "humanRate": wording.HUMAN_RATE,
            "lowestRate": wording.LOWEST_RATE,
            "belowLowestRate": wording.BELOW_LOWEST_RATE,
        }
        return render_template(
            "index.html",
            said=said,
            translation={**LABELS, **REASONS},
            writer_host=writer_host,
            headings=HEADINGS,
            draft_notice=NOTICE,
            caution=wording.CAUTION,
            rates=FALSE_FLAG_RATES,
            default=DEFAULT_SENSITIVITY,
        )

    @routes.get(f"/extension/<any({', '.join(BROWSERS)}):browser>.zip")
    def download(browser: str) -> Response:
        path = extension_zip(browser)
        if path is None:
            raise Refusal("not_found", NOT_BUILT)
        return send_file(
            path, "application/zip", as_attachment=True, download_name=f"whowrote-{browser}.zip"
        )

    return routes
