"""Time the built site's playground in Chromium, from a key press to the next paint."""

import os
import shutil
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from timing import ms, row, table

VARIANTS = "plain", "pocket", "averaged", "voted", "quadratic", "gaussian"
NUDGE = """async (figure, key) => {
    const start = performance.now();
    figure.querySelector(".board").dispatchEvent(new KeyboardEvent("keydown", { key }));
    if (!figure.matches(".training")) throw new Error("The key moved no point.");
    while (figure.matches(".training")) await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
    return (performance.now() - start) / 1000;
}"""

if __name__ == "__main__":
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.context.route(
            "http://localhost/**",
            lambda route: route.fulfill(
                path="_build/html" + urlsplit(route.request.url).path
            ),
        )
        page.goto("http://localhost/book/playground.html#rings")
        started = perf_counter()
        page.get_by_role("button", name="Start Python").click()
        page.locator(".summary b").wait_for()
        table("The playground, with 100 points", "Action", "Median, ms", "Worst, ms")
        row("Start Python", ms(perf_counter() - started), "")
        figure = page.locator(".figure.playground")
        for variant in VARIANTS:
            page.get_by_label("Variant").select_option(variant)
            page.locator(".training").wait_for(state="detached")
            keys = ["ArrowLeft", "ArrowRight"] * 10
            times = [figure.evaluate(NUDGE, key) for key in keys]
            row(f"Move a point, {variant}", ms(median(times)), ms(max(times)))
