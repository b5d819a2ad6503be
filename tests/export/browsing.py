"""The camera page in headless Chromium, as a plugin for the tests of the page.

The tests import it before pytest can, hence PYTEST_DONT_REWRITE.
"""

import contextlib
import json
import shutil
import threading
from pathlib import Path

import pooch
import pytest
from conftest import ROOT, encoded

from colorsense.export import export_model
from colorsense.export.web import PAGE, server_for
from colorsense.export.wording_cases import CONFIG, scripted_outputs

TEXTS = json.loads((PAGE / "texts.json").read_bytes())
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
AXE = (
    "https://registry.npmjs.org/axe-core/-/axe-core-4.14.1.tgz",
    "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745",
)
PATIENCE = 30_000  # In milliseconds.


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    export_model("all", folder := tmp_path_factory.mktemp("site"), "web")
    return folder


@contextlib.contextmanager
def serving(folder):
    with server_for(folder, 0) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as url:
        yield url


@pytest.fixture(scope="module")
def launch():
    """Starts Chromium with the flags given."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    playwright.expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as tool:
        yield lambda *flags: tool.chromium.launch(executable_path=shutil.which("chromium"), args=[*QUIET, *flags])


@pytest.fixture(scope="module")
def browser(launch):
    return launch("--use-fake-device-for-media-stream", "--deny-permission-prompts")


@contextlib.contextmanager
def visiting(browser, url, **options):
    """The loaded page on a fake phone. It must raise no error, and ask no other site for anything."""
    # Keeping the site for offline use takes seconds, so only the tests of that allow it.
    options = {"viewport": {"width": 360, "height": 640}, "locale": "en-GB", "service_workers": "block"} | options
    requests, errors = [], []
    with browser.new_context(**options) as context:
        context.on("request", lambda request: requests.append((request.method, request.url)))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(path=ROOT / "tests/clients/fake_phone.js")
        page.goto(url)
        wait_until_ready(page)
        yield page
    assert not errors
    assert all(method == "GET" and asked.startswith(url) for method, asked in requests)


@pytest.fixture
def page(browser, address):
    with visiting(browser, address) as page:
        yield page


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def violations(page):
    source = pooch.retrieve(*AXE, path=pooch.os_cache("colorsense"), processor=pooch.Untar(["package/axe.min.js"]))[0]
    page.evaluate(Path(source).read_text())
    return page.evaluate("axe.run().then((results) => results.violations.map((each) => each.id))")


def wait_until_ready(page):
    expect(page.locator("#camera")).to_be_enabled()


def shows(page, message):
    expect(page.get_by_role("status")).to_have_text(message)


def in_full(result, then="; "):
    return then.join(filter(None, [result.description, result.advice]))


def choose(page, picture):
    content = picture if isinstance(picture, bytes) else encoded(picture)
    page.locator("#photo").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": content})


def point_camera_at(page, name):
    page.evaluate("(name) => phone.show(`reference/${name}.png`)", name)


def start_camera(page, scene):
    page.evaluate("phone.fitCamera()")
    point_camera_at(page, scene)
    page.locator("#camera").click()


def script_verdict(page, verdict):
    """From now on the colour model sees blue, with this verdict, whatever the picture."""
    page.evaluate(
        """async ([config, outputs]) => {
          const { answers } = await import("./answers.js");
          const real = (window.realColour ??= answers.colour);
          answers.colour = (kit, ...rest) => real({ ...kit, colour: { config, run: () => outputs } }, ...rest);
        }""",
        [json.loads(json.dumps(CONFIG)), scripted_outputs({"blue": 1}, verdict)],
    )


def until(page, condition):
    """Waits for a JavaScript expression. The page's security policy forbids the eval that Playwright would use."""
    page.evaluate(
        f"""async () => {{
          for (const end = Date.now() + {PATIENCE}; !({condition}); ) {{
            if (Date.now() > end) throw new Error(JSON.stringify([phone.heard, phone.read]));
            await new Promise((resolve) => setTimeout(resolve, 50));
          }}
        }}"""
    )
