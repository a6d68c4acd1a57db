"""report.html, as Chromium shows it."""

import unittest

from batch_support import STEPS, BatchCase
from browser import CHROMIUM, Browser

MARKUP = "<img src=x onerror=document.title=1><!--<script>"


@unittest.skipUnless(CHROMIUM, "needs chromium")
class Page(BatchCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.problems, [])
        self.assertEqual([url for url in self.browser.requests if not url.startswith("data:")],
                         [(self.folder / "zxgold-out/report.html").as_uri()])

    def show(self, ready="main h1"):
        self.browser.open(self.folder / "zxgold-out/report.html", ready)

    def show_failure(self):
        self.accepted("one")
        self.game(step=2)
        self.zxgold("test", status=1)
        self.show("main:has(.close-up):has(.reading span)")

    def tab_to(self, selector):
        for _ in range(40):
            self.browser.press("Tab")
            if self.browser.value(f"document.activeElement.matches('{selector}')"):
                return
        self.fail(f"the keyboard cannot reach {selector}")

    def red_at(self, selector, x, y):
        """How red a canvas is, at fractions of its size."""
        return self.browser.value(f"""(canvas => canvas.getContext('2d').getImageData(
            canvas.width * {x}, canvas.height * {y}, 1, 1).data[0])(
            document.querySelector('{selector}'))""")

    def test_zoom_and_slider_by_keyboard(self):
        self.show_failure()  # the top left byte was 3, and is 6
        self.assertEqual(self.browser.texts(".cell-name"), ["Row 0, column 0: 2 pixels changed"])
        self.tab_to(".close-up")
        self.browser.press("ArrowRight", "ArrowDown")
        self.assertEqual(self.browser.texts(".cell-name"), ["Row 1, column 1: no change"])
        self.browser.press("n", "+")
        self.assertEqual(self.browser.texts("[aria-pressed=true]"), ["10×"])
        bit_2 = ((2 * 8 + 5.5) / 32, (8 + 0.5) / 24)  # the close-up has four cells by three
        self.tab_to(".comparer input")
        self.browser.press("Home")
        self.assertEqual(self.red_at(".close-up", *bit_2), 0)
        self.browser.press("End")
        self.assertEqual(self.red_at(".close-up", *bit_2), 0xD7)

    def test_the_scrubber_has_both_builds_keys_and_watches(self):
        self.show_failure()
        self.tab_to(".scrubber")
        difference = ('.film [aria-label="Difference"]', (32 + 5.5) / 320, 24.5 / 240)
        self.browser.press("Home")
        self.assertEqual(self.browser.texts(".reading"), ["up", "0"])
        self.assertEqual(self.red_at(*difference), 0)
        self.browser.press(*["ArrowRight"] * 7)
        self.assertEqual(self.browser.texts("output, .lane code"),
                         ["frame 7", "key P", "held", "peek(score)", "3 → 6"])
        self.assertEqual(self.red_at(*difference), 0xD7)

    def test_commands_and_traces(self):
        self.show_failure()
        replay, accept = self.browser.texts(".command code")
        self.assertRegex(replay, r"^zxgold debug scenarios/one.json --frame \d+$")
        self.assertEqual(accept, "zxgold accept scenarios/one.json")
        self.assertRegex("|".join(self.browser.texts(".traces .differs td")),
                         r"add a,\W*0*1[^|]*\|[^|]*add a,\W*0*2")

    def test_names_and_descriptions_stay_text(self):
        self.scenario(MARKUP, description="</script>" + MARKUP)
        self.zxgold("test", status=1)
        self.show()
        self.assertEqual(self.browser.texts("h1"), ["fail" + MARKUP])
        self.assertIn("</script>" + MARKUP, self.browser.texts("main header p")[0])
        self.browser.press("o", "j")
        self.browser.wait_for("location.hash.includes('img') && document.querySelector('.badge')")
        self.assertEqual(self.browser.texts("img"), [])

    def test_every_scenario_can_be_reached(self):
        self.accepted("alpha", "beta", machine=["48k", "128k"])
        self.write("scenarios/gamma.json", "{")
        self.scenario("delta", steps=[*STEPS, {"expect": "peek(score) == 9"}])
        self.zxgold("test", status=2)
        self.show()
        self.assertEqual(self.browser.texts("#list .name"),
                         ["delta", "gamma", "alpha", "alpha", "beta", "beta"])
        self.browser.press("j")
        self.browser.wait_for("document.querySelector('h1').textContent === 'errorgamma'")
        self.browser.press("/", *"bet", "Enter")
        self.browser.wait_for("document.querySelector('h1').textContent === 'passbeta'")

    def test_a_pass_on_request_in_light_and_dark(self):
        self.accepted("one")
        self.zxgold("test", "--report")
        grounds = []
        for scheme in ("dark", "light"):
            self.browser.prefer(scheme)
            self.show()
            grounds.append(self.browser.value("getComputedStyle(document.body).backgroundColor"))
        self.assertEqual(self.browser.texts("h1"), ["1 scenario passed"])
        self.assertEqual(grounds, ["rgb(20, 20, 22)", "rgb(245, 244, 240)"])
        self.tab_to("#theme")
        self.browser.press("Enter")
        self.assertEqual(self.browser.value("document.documentElement.dataset.theme"), "dark")
