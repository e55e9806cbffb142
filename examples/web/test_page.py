"""Plays in the built page, in the Chromium that is on the PATH."""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import Browser, Page, Route, expect, sync_playwright

FOLDER = Path(__file__).parent
ENGINE = "**/engine_bg.wasm"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def address() -> Iterator[str]:
    handler = partial(SimpleHTTPRequestHandler, directory=FOLDER)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser: Browser, address: str) -> Iterator[Page]:
    page = browser.new_page(
        base_url=address, viewport={"width": 360, "height": 700}, has_touch=True
    )
    faults: list[object] = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: None if sent.url.startswith(address) else faults.append(sent))
    yield page
    page.close()
    assert faults == []


def test_a_whole_game_is_played_by_mouse_and_touch(page: Page) -> None:
    page.goto("/")
    for turn in range(61):
        expect(page.locator("#status")).to_have_text(re.compile("Your move|wins|draw"))
        legal = page.locator(".legal")
        if legal.count() == 0:
            break
        legal.first.tap() if turn % 2 else legal.last.click()
    black, white = page.locator(".X").count(), page.locator(".O").count()
    expect(page.locator("#score")).to_have_text(f"Black {black}, White {white}")
    result = "A draw." if black == white else "Black wins." if black > white else "White wins."
    expect(page.locator("#status")).to_have_text(result)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_keyboard_plays_and_undo_takes_back_both_moves(page: Page) -> None:
    page.goto("/")
    expect(page.locator(".legal")).to_have_count(4)
    for key in ["Tab", "ArrowLeft", "Enter", "ArrowDown", "Enter"]:  # c3 is illegal, and c4 legal
        page.keyboard.press(key)
    expect(page.locator(".X, .O")).to_have_count(6)
    expect(page.locator("#c4")).to_have_class(re.compile("[XO]"))
    page.click("#undo")
    expect(page.locator("#score")).to_have_text("Black 2, White 2")
    expect(page.locator("#undo")).to_be_disabled()


def test_every_legal_move_gets_a_value(page: Page) -> None:
    page.goto("/")
    page.select_option("#side", "White")
    page.check("#values")
    expect(page.locator(".legal")).to_have_text([re.compile(r"\d")] * 3)
    expect(page.locator(".best")).not_to_have_count(0)


def test_the_board_plays_before_the_engine_arrives(page: Page) -> None:
    held: list[Route] = []
    page.route(ENGINE, lambda route: held.append(route))
    page.goto("/")
    page.click("#f5")
    expect(page.locator("#score")).to_have_text("Black 4, White 1")
    held[0].continue_()
    expect(page.locator("#score")).to_have_text("Black 3, White 3")
    assert (FOLDER / "pkg/rules_bg.wasm").stat().st_size < 100_000


def test_a_missing_engine_is_reported(page: Page) -> None:
    page.route(ENGINE, lambda route: route.fulfill(status=404))
    page.goto("/")
    page.click("#f5")
    expect(page.locator("#status")).to_contain_text("The engine failed")


def test_a_search_that_never_ends_is_given_up(page: Page) -> None:
    endless = "onmessage = () => { for (;;); };"
    page.context.route(
        "**/worker.js",
        lambda route: route.fulfill(body=endless, content_type="text/javascript"),
        times=1,
    )
    page.goto("/")
    with page.expect_worker() as started:
        page.click("#f5")
    with started.value.expect_event("close"):
        page.click("#undo")
    page.click("#d3")
    expect(page.locator("#score")).to_have_text("Black 3, White 3")
