"""How fast a report opens and answers in Chromium: python benchmarks/report_speed.py REPORT"""

import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
)
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def measure(page: Page, address: str) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def cpu_seconds() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")

    def timed(name: str, action: Callable[[], object]) -> None:
        cpu, start = cpu_seconds(), time.perf_counter()
        action()
        page.wait_for_selector(".detail > *")
        page.evaluate(PAINTED)
        wall = time.perf_counter() - start
        print(f"{name:<16}{wall:6.2f} s, {cpu_seconds() - cpu:5.2f} CPU-s in the page's process")

    timed("open the queue", lambda: page.goto(f"{address}#review"))
    timed("list all pairs", lambda: page.get_by_label("Which pairs").select_option("All"))
    page.get_by_role("listbox").focus()
    for name, key in (("go to the end", "End"), ("go back one", "k"), ("decide", "a")):
        timed(name, lambda key=key: page.keyboard.press(key))
    for name, query in (("first search", "left"), ("next search", "left art")):
        timed(name, lambda query=query: page.get_by_label("Search pairs").fill(query))
    timed("list unmatched", lambda: page.get_by_role("link", name="Unmatched").click())


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE.split()
        )
        measure(browser.new_page(), Path(sys.argv[1]).resolve().as_uri())
