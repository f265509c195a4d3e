"""The practice page in a real Chromium, for the browser tests and the README's pictures."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_CLIPPED = """() => [...document.querySelectorAll("body *")].filter((it) => {
    const box = it.getBoundingClientRect();
    const cut = getComputedStyle(it).overflowX !== "visible" && it.scrollWidth > it.clientWidth + 1;
    return box.width && (box.left < 0 || box.right > document.documentElement.clientWidth + 1 || cut);
}).map((it) => it.outerHTML.slice(0, 120))"""


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@asynccontextmanager
async def open_browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        await browser.close()


class Visitor:
    """Someone at the page, who has either a finger or a keyboard."""

    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.box, self.hint, self.guide = map(page.locator, ("#box", "#hint", "#guide"))
        self.messages, self.suggestions = page.locator(".message"), page.locator("#suggestions li")
        self.last = self.messages.last
        self.card = self.messages.filter(has=page.locator("[data-id^='next:']")).last

    async def use(self, control):
        await (control.tap() if self.touch else control.press("Enter"))
        await self.settled()

    async def settled(self):
        await self.page.wait_for_selector("body:not([aria-busy=true])")

    async def send(self, text):
        await self.box.fill(text)
        await self.use(self.page.locator("#send") if self.touch else self.box)

    async def press(self, route):
        """The newest button or menu whose custom id has this name."""
        await self.use(self.page.locator(f"[data-id='{route}'], [data-id^='{route}:']").last)

    async def sit(self, seat):
        await self.use(self.page.locator(f"#seats [value='{seat}']"))
        await self.page.wait_for_selector(f"#seats [value='{seat}'][aria-pressed=true]")

    async def go(self, place):
        await self.use(self.page.locator(f"#places [value='{place}']"))
        await self.page.wait_for_selector(f"#places [value='{place}'][aria-pressed=true]")

    async def attach(self, files):
        """Files by their names, with their contents."""
        chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
        await self.page.locator("#file").set_input_files(chosen)

    async def follow(self, step):
        """Takes the first offer of the guide, which must be at this step."""
        await expect(self.guide).to_have_attribute("data-step", step)
        await self.use(self.guide.locator("button").first)

    async def submit(self, **fields):
        for name, value in fields.items():
            await self.page.locator(f"#form [name={name}]").fill(value)
        await self.use(self.page.locator("#form .primary"))

    async def clipped(self):
        return await self.page.evaluate(_CLIPPED)


@asynccontextmanager
async def visit(browser, url, device, **options):
    """Fails if the page throws, breaks its own security policy, or asks for anything from elsewhere."""
    context = await browser.new_context(**device, **options)
    context.set_default_timeout(60_000)
    expect.set_options(timeout=60_000)
    page, faults = await context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
    try:
        await page.goto(url)
        await page.wait_for_selector("#seats button")
        yield Visitor(page, device.get("has_touch", False))
    finally:
        await context.close()
        assert not faults, faults
