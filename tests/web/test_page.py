"""The page in headless Chromium."""

import os
import shutil
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

from nms.data.problem import Bank, Problem
from nms.web.banks import HeldBank
from nms.web.views import EXAMPLES

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
MARKUP = '"><img src=x onerror=document.title=1><script>document.title=1</script>'
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("NMS_CHROMIUM", ""), "chromium", "google-chrome", "chromium-browser")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        assert not os.environ.get("NMS_REQUIRE_CHROMIUM"), "Chromium is missing."
        pytest.skip("Install Chromium, or name it in NMS_CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def address(serving):
    with serving() as address:
        yield address


@pytest.fixture
def page(browser):
    """It fails the test if a script fails, or if anything is fetched from elsewhere."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda each: "//127.0.0.1:" in each.url or faults.append(each.url))
    yield page
    page.close()
    assert not faults


def upload(page, content, name="bank.csv"):
    page.set_input_files("#file", {"name": name, "mimeType": "text/csv", "buffer": content.encode()})


def test_a_problem_is_typeset_solved_plotted_and_reopened_by_keyboard_alone(page, address):
    page.goto(address)
    page.keyboard.type("Solve x^2+x=6.")
    expect(page.locator("#solve .preview msup")).to_have_text("x2")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_have_text("−3,2")
    expect(page.locator(".chart circle")).to_have_count(2)
    assert page.locator(".steps li").count() > 1 and "solutions" in page.inner_text(".reading")
    while page.evaluate("document.activeElement.textContent") != "Formula graph":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#graph img")).to_be_visible()
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(".answer")).to_have_text("−3,2")
    expect(page.locator("#problem")).to_have_value("Solve x^2+x=6.")


def test_every_example_is_answered_and_fits_a_phone(page, address):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(address)
    for name, text in EXAMPLES.items():
        with page.expect_response("**/page/solution"):
            page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator("#solution[aria-busy=false] h2").first, text).to_have_text("Answer")
        assert page.evaluate("document.documentElement.scrollWidth") == 340, text


def test_a_declined_question_says_why_and_what_to_try(page, address):
    page.goto(f"{address}/#solve?q=Prove+that+there+are+infinitely+many+primes.")
    expect(page.locator("#solution")).to_contain_text("What to try")
    expect(page.locator(".answer")).to_be_hidden()


def test_an_answer_gets_its_verdict_and_reason(page, address):
    page.goto(f"{address}/#grade")
    page.fill("#question", "Solve 2x=6.")
    for given, shown in (("-3", "wrongCheck the sign."), ("x=3", "right")):
        page.fill("#given", given)
        page.keyboard.press("Enter")
        expect(page.locator("#verdict")).to_have_text(shown)


def test_a_bank_is_checked_searched_and_downloaded(page, address, tmp_path):
    page.goto(f"{address}/#bank")
    rows = "".join(f"q{number},解方程 $2x={2 * number}$,{number + (number == 7)}\n" for number in range(1, 31))
    upload(page, f"id,Aufgabe Nr 1,answer\n{rows}")
    expect(page.locator("#upload-status")).to_contain_text("Columns and encoding")
    page.get_by_text("Columns and encoding", exact=True).click()
    page.fill("#text-column", "Aufgabe Nr 1")
    page.keyboard.press("Enter")
    expect(page.locator(".finding h3")).to_have_text(["q7"])
    expect(page.locator(".finding .question")).to_have_attribute("lang", "zh")
    page.get_by_text("Similar problems").click()
    expect(page.locator(".finding .matches li")).to_have_count(5)
    page.get_by_role("button", name="29 agrees").click()
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".finding")).to_have_count(29)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download spreadsheet").click()
    download.value.save_as(saved := Path(tmp_path, download.value.suggested_filename))
    assert (saved.name, openpyxl.load_workbook(saved).active["A2"].value) == ("bank-checked.xlsx", "q7")


def test_markup_stays_text_everywhere(page, serving):
    with serving(HeldBank(MARKUP, Bank([Problem(MARKUP, f"Solve {MARKUP}", MARKUP)]))) as address:
        page.goto(address)
        page.fill("#problem", rf"{MARKUP} $\text{{{MARKUP}}}+\href{{javascript:1}}{{x}}$")
        page.keyboard.press("Enter")
        expect(page.locator(".solution")).to_be_visible()
        page.get_by_role("link", name="Bank").click()
        page.click("#check")
        page.get_by_role("button", name="1 not checked").click()
        expect(page.locator(".finding h3")).to_have_text(MARKUP)
        page.fill("#query", "Solve it.")
        page.keyboard.press("Enter")
        expect(page.locator(".matches")).to_contain_text(MARKUP)
        assert page.locator("main :is(img, script, [onerror], [href^=javascript])").count() == 0


def test_the_theme_follows_the_system_until_it_is_switched(page, address):
    def lightness():
        return page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")

    page.emulate_media(color_scheme="dark")
    page.goto(address)
    assert lightness() < 50
    page.click("#theme")
    page.reload()
    assert lightness() > 200


def test_the_page_asks_for_the_token_and_then_shows_the_servers_own_bank(page, serving):
    with serving(HeldBank("own.csv", Bank([Problem("a", "Solve $2x=6$.", "4")])), token="a-token-for-the-tests") as own:
        page.goto(f"{own}/#bank")
        page.fill("#token", "a-token-for-the-tests")
        page.keyboard.press("Enter")
        page.click("#check")
        expect(page.locator(".finding h3")).to_have_text("a")
