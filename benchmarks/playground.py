"""Time the built site's playground in Chromium: its loading, and a drag.

SITE names the built site (default _build/html). CHROMIUM names the browser.
"""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright
from timing import ms, row, table

VARIANTS = "plain", "pocket", "averaged", "voted", "quadratic", "gaussian"
DEVICES = {"desktop": (1280, 1), "slow phone": (390, 4)}  # width, and how much slower
# "The page itself" has arrived once the browser has read all of it.
NOTE_FIRST_RESULT = """window.firstResult = new Promise(function look(found) {
    const figure = document.getElementById("playground-app")?.shadowRoot;
    if (!figure?.querySelector(".summary b"))
        return requestAnimationFrame(() => look(found));
    const [page] = performance.getEntriesByType("navigation");
    const ours = performance.getEntriesByType("resource")
        .filter(({ name }) => name.includes("/live/"));
    const bytes = ours.reduce((sum, file) => sum + file.encodedBodySize, 0);
    found([(performance.now() - page.domInteractive) / 1000, bytes]);
})"""
MOVE = """async (figure, [clientX, clientY]) => {
    // A message that is sent as a frame begins arrives once that frame is painted.
    const frame = (action) => new Promise((done) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done((performance.now() - start) / 1000);
        port2.postMessage(0);
        action?.();
        busy = figure.matches(".training");
    }));
    const before = figure.querySelector(".points").innerHTML;
    const move = new PointerEvent("pointermove", { clientX, clientY, isPrimary: true });
    let start, busy;
    const point = await frame(() => {
        start = performance.now();
        figure.querySelector(".board").dispatchEvent(move);
    });
    let result = point;
    while (busy) result = await frame();
    if (figure.querySelector(".points").innerHTML === before) throw Error("No move.");
    return [point, result];
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        pass


def open_page(browser: Browser, address: str, device: str) -> Page:
    """Load a page into an empty cache."""
    width, slowdown = DEVICES[device]
    page = browser.new_context(viewport={"width": width, "height": 900}).new_page()
    settings = page.context.new_cdp_session(page)
    settings.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.add_init_script(NOTE_FIRST_RESULT)
    page.goto(address)
    return page


def time_loading(browser: Browser, address: str) -> None:
    table("From the page to its first result", "Device", "Median, ms", "MB")
    for device in DEVICES:
        loads = []
        for _ in range(5):
            page = open_page(browser, address, device)
            loads.append(page.evaluate("firstResult"))
            page.context.close()
        seconds, size = map(median, zip(*loads, strict=True))
        row(device, ms(seconds), f"{size / 1e6:.2f}")


def time_dragging(browser: Browser, address: str) -> None:
    columns = "Device", "Variant", "Point, median ms", "Point, worst", "Result, median"
    table("From a move to its paint, with 100 points", *columns)
    for device in DEVICES:
        page = open_page(browser, f"{address}#rings", device)
        page.evaluate("firstResult")
        figure = page.locator(".figure.playground")
        for variant in VARIANTS:
            page.get_by_label("Variant").select_option(variant)
            page.locator(".training").wait_for(state="detached")
            marker = page.locator(".points .marker").last
            marker.hover(force=True)
            box = marker.bounding_box()
            assert box
            page.mouse.down()
            places = [[box["x"] + dx, box["y"]] for dx in (-20, 20) * 10]
            point, result = zip(
                *[figure.evaluate(MOVE, p) for p in places], strict=True
            )
            page.mouse.up()
            row(device, variant, ms(median(point)), ms(max(point)), ms(median(result)))
        page.context.close()


if __name__ == "__main__":
    handler = partial(QuietHandler, directory=os.environ.get("SITE", "_build/html"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    playground = f"http://127.0.0.1:{server.server_port}/book/playground.html"
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        chromium = playwright.chromium.launch(executable_path=path)
        time_loading(chromium, playground)
        time_dragging(chromium, playground)
