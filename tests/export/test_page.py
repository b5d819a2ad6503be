"""The page as an app: its modes, its layout, and what it keeps."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from browsing import (
    TEXTS,
    choose,
    expect,
    in_full,
    point_camera_at,
    script_verdict,
    serving,
    shows,
    start_camera,
    until,
    violations,
    visiting,
    wait_until_ready,
)
from conftest import ROOT, encoded, solid
from PIL import PngImagePlugin

from colorsense import classify_colour, match_colours
from colorsense.export.references import drawn_cloth
from colorsense.models import load_model
from colorsense.speech import LANGUAGES, phrases
from colorsense.vision.readable import eye_view

pytest_plugins = ["browsing"]

ENGLISH = TEXTS["en"]
RED, BLUE = (190, 30, 35), (30, 60, 170)
TELL_MORE = """async ([result, audience]) => {
  const { json } = await import("./models.js");
  const kit = { rules: await json("speech/rules.json"), colour: { config: await json("colour/config.json") } };
  return (await import("./details.js")).colourDetails(kit, result, await json("speech/en.json"), "en", audience);
}"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_refused_camera_and_bad_files_say_what_to_do(page):
    press(page, "Start")
    shows(page, ENGLISH["refused"])
    choose(page, b"no")
    shows(page, ENGLISH["bad-photo"])
    choose(page, solid((9, 9, 9, 0)))
    shows(page, ENGLISH["empty-photo"])
    assert violations(page) == []


def test_a_photo_outlasts_a_setting_changed_while_it_is_decoded(page):
    page.evaluate("""photo.addEventListener("change", () => {
      language.value = "es";
      language.dispatchEvent(new Event("change"));
    })""")
    choose(page, drawn_cloth(RED))
    shows(page, "rojo")


def test_a_png_that_states_only_a_gamma_is_read_as_python_reads_it(page):
    linear = PngImagePlugin.PngInfo()
    linear.add(b"gAMA", (100_000).to_bytes(4))
    png = encoded(drawn_cloth((20, 30, 80)), pnginfo=linear)
    choose(page, png)
    shows(page, in_full(classify_colour(png)))
    assert page.evaluate("[...view.getContext('2d').getImageData(0, 0, 1, 1).data]") == [150, 148, 145, 255]


def test_the_colour_blind_view_is_that_of_the_simulate_command(page):
    colours = np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8)
    page.get_by_label("What to tell").select_option("view")
    choose(page, colours)
    for eye in "deuteranopia", "tritanopia", "achromatopsia":
        page.get_by_label("Kind of eye").select_option(eye)
        expect(page.get_by_role("status")).to_contain_text(eye.title())
        shown = np.reshape(page.evaluate("[...view.getContext('2d').getImageData(0, 0, 16, 16).data]"), (16, 16, 4))
        assert np.abs(shown[..., :3] - eye_view(colours, eye)).max() <= 1
    assert violations(page) == []


def test_photos_are_matched_with_a_kept_one(page):
    first = drawn_cloth(RED)
    page.get_by_label("What to tell").select_option("match")
    choose(page, first // 12)
    expect(page.get_by_role("status")).to_contain_text("then take the first photo again")
    choose(page, first)
    shows(page, ENGLISH["kept-first"].format(answer="red"))
    for second in drawn_cloth(BLUE), first // 12, drawn_cloth((186, 32, 36)):
        choose(page, second)
        shows(page, in_full(match_colours(first, second)))
    assert violations(page) == []
    press(page, "Start a new pair")
    expect(page.get_by_role("button", name="Take the first")).to_be_visible()


def test_the_camera_matches_what_it_sees_after_each_press(page):
    page.get_by_label("What to tell").select_option("match")
    start_camera(page, "red")
    shows(page, ENGLISH["point-match"])
    press(page, "Take the first")
    shows(page, ENGLISH["kept-first"].format(answer="red"))
    point_camera_at(page, "stripes")
    press(page, "Take the second")
    expect(page.get_by_role("status")).to_contain_text("different: the first is red, the second is")


def test_a_tap_asks_about_that_point(page):
    if "point_mark" not in load_model("colour").config["input"]:
        pytest.skip("needs a colour model that takes a point")
    picture = np.hstack([drawn_cloth(RED)[:, 60:580], drawn_cloth(BLUE)[:, 60:580]])
    choose(page, picture)
    shows(page, whole := in_full(classify_colour(picture)))
    stage = page.locator("#stage")
    box = stage.bounding_box()
    for share, name in (0.25, "red"), (0.75, "blue"):
        stage.click(position={"x": share * box["width"], "y": box["height"] / 2})
        result = classify_colour(picture, point=(share * picture.shape[1], 240))
        assert result.name == name
        shows(page, f"At that point: {in_full(result)}")
    press(page, "Ask about the whole")
    shows(page, whole)
    press(page, "Ask about the middle")
    shows(page, f"At that point: {in_full(classify_colour(picture, point=(520, 240)))}")


def test_tell_me_more_gives_every_colour_and_keeps_the_doubt(page):
    picture = drawn_cloth(RED)
    choose(page, picture)
    shows(page, "red")
    press(page, "Tell me more")
    shows(page, "; ".join(f"{name} {share:.0%}" for name, share in classify_colour(picture).colours.items()))

    def more(audience=None, **fields):
        result = {"colours": {"blue": 0.625, "pink": 0.25, "white": 0.125}, "description": "no guess", **fields}
        return page.evaluate(TELL_MORE, [result, audience])

    assert more(sure=True) == "blue 63%; pink 25%; white 13%"
    assert more("born-blind", sure=True) == "blue 63%; between red and white 25%; white 13%"
    assert more(sure=False, advice="a light") == "not sure: maybe blue 63%; pink 25%; white 13%; a light"
    assert more(sure=False, advice="a light", advice_code="too-dark") == "no guess; a light"


def test_the_torch_comes_on_in_the_dark_and_the_screen_stays_awake(page):
    page.evaluate("phone.hasTorch = true")
    start_camera(page, "unlit")
    until(page, "phone.heard.some((each) => each.includes('torch is on'))")
    point_camera_at(page, "red")
    shows(page, "red")
    assert page.evaluate("[phone.torch, phone.wakeLocks]") == [[True], 1]

    for verdict, said in ("glare", "so it is off"), ("too-dark", "torch is on"), ("glare", "tilt the phone"):
        page.evaluate("phone.heard = []")
        script_verdict(page, verdict)
        until(page, f"phone.heard.some((each) => each.includes('{said}'))")
    assert page.evaluate("phone.torch") == [True, False, True]
    press(page, "Stop")
    assert page.evaluate("phone.wakeLocks") == 0


def test_settings_are_remembered_and_loading_is_told_in_their_language(page):
    settings = {"audience": "cvi", "mode": "view", "eye": "tritanopia", "language": "de"}
    for name, value in settings.items():
        page.locator(f"#{name}").select_option(value)
    page.locator("#aloud").uncheck()
    page.reload()
    shows(page, TEXTS["de"]["ready"])
    assert {name: page.locator(f"#{name}").input_value() for name in settings} == settings
    assert not page.locator("#aloud").is_checked()

    held = []
    page.route("**/runtime/litert.js", lambda route: held.append(route))
    with page.expect_request("**/runtime/litert.js"):
        page.reload(wait_until="commit")
    shows(page, TEXTS["de"]["loading"])
    expect(page.locator("#choose")).to_have_text(TEXTS["de"]["photo"])
    held[0].abort()
    shows(page, TEXTS["de"]["no-load"])


def test_damaged_settings_are_ignored(page):
    for stored in "{", json.dumps({"language": "xx", "mode": 7}):
        page.evaluate("(stored) => localStorage.setItem('colorsense /', stored)", stored)
        page.reload()
        shows(page, ENGLISH["ready"])
        assert page.locator("#mode").input_value() == "colour"


def test_nothing_breaks_or_jumps_at_double_size_in_any_language(page):
    faults = (ROOT / "tests/clients/page_layout.js").read_text()
    # A phone of 360 x 640: as it is, zoomed to 200%, and with only its text doubled.
    for width, height, text_size in (360, 640, "100%"), (180, 320, "100%"), (360, 640, "200%"):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => { document.documentElement.style.fontSize = size }", text_size)
        for language in LANGUAGES:
            words = phrases(language)
            messages = [TEXTS[language][key] for key in ("ready", "refused", "stalled", "point-match")]
            messages += ["137, 74, 63", "1234567.89", *words["advice"].values()]
            assert page.evaluate(faults, [language, messages]) == [], (width, text_size, language)


def test_it_installs_and_announces_an_update(browser, site, tmp_path):
    own = shutil.copytree(site, tmp_path / "site")
    with serving(own) as url, visiting(browser, url, service_workers="allow") as page:
        until(page, "navigator.serviceWorker.controller")
        errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        expect(page.locator("#update")).to_be_hidden()

        for name, old, new in ("offline.js", '"version": "', '"version": "new'), ("texts.json", "Ready.", "Renewed."):
            (own / name).write_text((own / name).read_text("utf-8").replace(old, new), "utf-8")
        press(page, "Say it again")
        page.evaluate("phone.hideTab(false)")
        expect(page.locator("[aria-live]", has_text=ENGLISH["update-ready"])).to_be_visible()
        until(page, "phone.heard.at(-1) === 'A new version is ready.'")
        press(page, "Start")
        shows(page, f"{ENGLISH['refused']} {ENGLISH['update-ready']}")
        press(page, "Update now")
        expect(page.get_by_role("status")).to_contain_text("Renewed.")


def test_the_demo_works_with_its_server_gone(browser):
    script = "from colorsense.cli.main import main; main(['demo', '--port', '0'])"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as server:
        try:
            with visiting(browser, server.stdout.readline().split()[1], service_workers="allow") as page:
                until(page, "navigator.serviceWorker.controller")
                server.send_signal(2)
                server.wait(30)
                page.context.new_cdp_session(page).send("Network.clearBrowserCache")
                page.reload()
                wait_until_ready(page)
                choose(page, drawn_cloth(RED))
                shows(page, "red")
        finally:
            server.send_signal(2)
