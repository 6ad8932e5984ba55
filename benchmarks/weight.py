"""What a first view of each page of figures transfers, and how far it shifts on a slow line.

python -m benchmarks.weight
"""

from playwright.sync_api import Browser, sync_playwright

from benchmarks.pages import PAGES_OF_FIGURES
from benchmarks.site import new_site, report, signed_in
from tests.server import chromium

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200e3, "uploadThroughput": 1e5}
SHIFTS = """() => new Promise((resolve) => {
    let sum = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => { sum += entry.value; }))
        .observe({ type: "layout-shift", buffered: true });
    setTimeout(() => resolve(sum), 1500);
})"""


def measure(browser: Browser, url: str, path: str, session: str, width: int) -> None:
    context = browser.new_context(viewport={"width": width, "height": 900}, service_workers="block")
    context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
    page = context.new_page()
    sizes = []
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_LINE)
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    page.goto(url + path, wait_until="networkidle")
    for _ in range(12):  # a shift counts only where it can be seen
        page.mouse.wheel(0, 600)
        page.wait_for_timeout(100)
    shift = float(page.evaluate(SHIFTS))
    assert page.locator("[data-shows-games]").count(), "this is not the signed-in page"
    label = f"{path}, {width} px"
    report(f"{label}: transferred", round(sum(sizes) / 1000), 200, " kB", f"{len(sizes)} files")
    report(f"{label}: layout shift", shift, 0, detail=str(shift))
    context.close()


def main() -> None:
    with new_site() as site:
        site.seed("demo", 200)
        with site.serve() as server, sync_playwright() as playwright:
            session = signed_in(server, "demo").cookies["sessionid"].value
            browser = playwright.chromium.launch(executable_path=chromium())
            for path in PAGES_OF_FIGURES:
                for width in (390, 1280):
                    measure(browser, server.url, path, session, width)


if __name__ == "__main__":
    main()
