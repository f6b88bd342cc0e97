"""Time the built site in Chromium: how soon it learns, and how quickly it redraws.

SITE names the built site (default _build/html). CHROMIUM names the browser.
"""

import gzip
import os
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright
from timing import ms, row, table

SITE = Path(os.environ.get("SITE", "_build/html"))
VARIANTS = "plain", "pocket", "averaged", "voted", "quadratic", "gaussian"
# The window's width, how many times slower the processor is, and the network's delay in
# milliseconds and bytes a second. The last are Lighthouse's settings for a slow phone.
DEVICES = {
    "desktop": (1280, 1, None),
    "slow phone": (390, 4, None),
    "slow phone on slow 4G": (390, 4, (150, 200_000)),
}
# The clock starts when the browser has read the page itself.
NOTE_FIRST_RESULT = """window.firstResult = new Promise(function look(found) {
    const figure = document.querySelector("#playground-app, [data-name]")?.shadowRoot;
    if (!figure?.querySelector(".summary b, .words span"))
        return requestAnimationFrame(() => look(found));
    const [page] = performance.getEntriesByType("navigation");
    const ours = performance.getEntriesByType("resource")
        .filter(({ name }) => name.includes("/live/"));
    const bytes = (kind) => ours.reduce((sum, file) => sum + file[kind], 0);
    const now = performance.now();
    found([now - page.domInteractive, now, bytes("decodedBodySize"),
        bytes("encodedBodySize")]);
})"""
NUDGE = """(host, step) => new Promise((done) => requestAnimationFrame(() => {
    const start = performance.now(), { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done((performance.now() - start) / 1000);
    port2.postMessage(0);
    const control = host.shadowRoot.querySelector(".handle:not(.cursor), [type=range]");
    const key = step > 0 ? "ArrowRight" : "ArrowLeft";
    if (control.stepUp) {
        control.stepUp(step);
        control.dispatchEvent(new Event("input"));
    } else control.dispatchEvent(new KeyboardEvent("keydown", { key }));
}))"""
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


@cache
def compressed(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes())


class Host(SimpleHTTPRequestHandler):
    """Serves files compressed, as GitHub Pages does."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = self.translate_path(self.path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(compressed(path))))
        self.end_headers()
        self.wfile.write(compressed(path))

    def log_message(self, *arguments: object) -> None:
        pass


def open_page(browser: Browser, address: str, device: str) -> Page:
    """Load a page into an empty cache."""
    width, slowdown, network = DEVICES[device]
    page = browser.new_context(viewport={"width": width, "height": 900}).new_page()
    settings = page.context.new_cdp_session(page)
    settings.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    if network:
        limits = {"latency": network[0], "downloadThroughput": network[1]}
        limits |= {"offline": False, "uploadThroughput": -1}
        settings.send("Network.enable")
        settings.send("Network.emulateNetworkConditions", limits)
    page.add_init_script(NOTE_FIRST_RESULT)
    page.goto(address)
    return page


def time_loading(browser: Browser, book: str) -> None:
    columns = "After the page, ms", "In all, ms", "MB", "MB compressed"
    table("Until something is learning, median of 5", "Page", "Device", *columns)
    for name in "index", "playground":
        for device in DEVICES:
            loads = []
            for _ in range(5):
                page = open_page(browser, f"{book}{name}.html", device)
                loads.append(page.evaluate("firstResult"))
                page.context.close()
            after, in_all, *sizes = map(median, zip(*loads, strict=True))
            megabytes = (f"{size / 1e6:.2f}" for size in sizes)
            row(name, device, f"{after:.0f}", f"{in_all:.0f}", *megabytes)


def time_figures(browser: Browser, book: str) -> None:
    table(
        "From a move of a figure's handle to its paint",
        "Figure",
        "Device",
        "ms",
        "Worst",
    )
    for path in sorted(SITE.glob("book/[0-9]*.html")):
        if "data-given" not in path.read_text(encoding="utf-8"):
            continue
        for device in list(DEVICES)[:2]:
            page = open_page(browser, book + path.name, device)
            page.evaluate("firstResult")
            control = page.locator(".handle:not(.cursor), [type=range]")
            for host in (
                page.locator(".explorable [data-name]").filter(has=control).all()
            ):
                host.scroll_into_view_if_needed()
                times = [host.evaluate(NUDGE, step) for step in (1, -1) * 10]
                name = host.get_attribute("data-name")
                row(name, device, ms(median(times)), ms(max(times)))
            page.context.close()


def time_playground(browser: Browser, book: str) -> None:
    columns = "Device", "Variant", "Point, median ms", "Point, worst", "Result, median"
    table("From a move to its paint, with 100 points", *columns)
    for device in list(DEVICES)[:2]:
        page = open_page(browser, f"{book}playground.html#rings", device)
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
    handler = partial(Host, directory=str(SITE))
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    book = f"http://127.0.0.1:{server.server_port}/book/"
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        chromium = playwright.chromium.launch(executable_path=path)
        for measure in time_loading, time_figures, time_playground:
            measure(chromium, book)
