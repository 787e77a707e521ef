import io
import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.running import PATIENCE
from tests.server.samples import CHATBOT

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page()
        browser.close()


def check(page, text):
    page.get_by_label("Paste a post").fill(text)
    page.get_by_role("button", name="Check").click()


def test_the_right_characters_are_highlighted_and_markup_stays_text(page, server):
    text = f"> 😀😀 <img src=x> <b>quoted</b>\n\n{CHATBOT}"
    page.goto(server.url)
    check(page, text)
    expect(page.get_by_role("status")).to_contain_text("Likely AI-written")
    assert page.locator("mark").all_text_contents() == [CHATBOT]
    assert page.locator("#marked").text_content() == text

    check(page, "Thanks!")
    expect(page.get_by_role("status")).to_contain_text("too short")
    expect(page.locator("mark")).to_have_count(0)


def test_it_asks_for_a_key_when_the_server_has_keys(page, serve, keys):
    key = keys.add("ops")
    page.goto(serve().url)
    check(page, CHATBOT)
    expect(page.get_by_role("alert")).to_contain_text("needs a key")
    page.get_by_label("Key").fill(key)
    check(page, CHATBOT)
    expect(page.get_by_role("status")).to_contain_text("Likely AI-written")


def test_a_draft_streams_in_as_text_and_names_where_the_abstract_goes(page, serve, endpoint):
    endpoint.answer = lambda call: call.say("Owls <b>hunt</b> 12 mice [3]. ", "They rest by day.")
    page.goto(serve("--writer-url", endpoint.url, "--writer-model", "any").url)
    expect(page.locator("#destination")).to_contain_text(endpoint.host)
    page.get_by_label("Abstract").fill("Owls.")
    page.get_by_role("button", name="Draft").click()
    expect(page.locator("#paper-problem")).to_contain_text("at least 5 words")
    page.get_by_label("Abstract").fill("We study how owls hunt in the dark.")
    page.get_by_role("button", name="Draft").click()
    expect(page.locator("#draft-state")).to_have_text("AI-written draft")
    expect(page.locator("#draft")).to_have_text("Owls <b>hunt</b> N mice _cite_. They rest by day.")


@pytest.mark.parametrize("browser", ["chrome", "firefox"])
def test_the_extension_downloads(server, browser):
    assert f'href="extension/{browser}.zip"' in server.get("/").text
    response = server.get(f"/extension/{browser}.zip")
    assert response.ok, response.text
    manifest = json.loads(zipfile.ZipFile(io.BytesIO(response.content)).read("manifest.json"))
    assert manifest["manifest_version"] == 3
