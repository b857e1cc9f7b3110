import asyncio
import json
from random import Random

from playwright.async_api import async_playwright

from benchmarks.load.rig import rig, shuffled_squares
from tests.support.browsers import LAUNCH_FLAGS, find_browser

TITLE = "Overlay, seven battles at once"
TARGET = "No task over 50 ms; no growth over 500 battles"

AT_ONCE, BATTLES = 7, 500
RULES = {"user_cooldown_seconds": 0, "result_seconds": 1, "minimum_balance": 0}


async def play_wave(bench, random, shots, pause):
    """Seven battles from their start until their results have left the overlay."""
    untried = {f"viewer{random.randrange(10**6)}": shuffled_squares(8, random) for _ in range(AT_ONCE)}
    for name in untried:
        await bench.twitch.say(name, "!battleship")
    for _ in range(shots):
        for name, squares in untried.items():
            await asyncio.sleep(pause)
            await bench.twitch.say(name, f"!fire {squares.pop()}")
    await bench.seconds_to_apply([(name, "!leave") for name in untried])
    await asyncio.sleep(1.2)


async def at_rest(devtools):
    await asyncio.sleep(14)  # the ticker empties
    await devtools.send("HeapProfiler.collectGarbage")
    metrics = {m["name"]: m["value"] for m in (await devtools.send("Performance.getMetrics"))["metrics"]}
    return int(metrics["Nodes"]), metrics["JSHeapUsedSize"] / 1e6


def longest_task_ms(trace):
    events = json.loads(trace)["traceEvents"]
    main = {(e["pid"], e["tid"]) for e in events if e.get("args", {}).get("name") == "CrRendererMain"}
    return (
        max(e["dur"] for e in events if e["name"] == "RunTask" and "dur" in e and (e["pid"], e["tid"]) in main) / 1000
    )


async def measure(folder):
    random = Random(1)
    async with rig(folder, battleship=RULES) as bench, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(), args=LAUNCH_FLAGS)
        page = await browser.new_page(viewport={"width": 1920, "height": 1080})
        await page.goto((bench.bot.home.data / "overlay" / "overlay.html").as_uri())
        await page.wait_for_selector(".canvas", state="attached")
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Performance.enable")
        await browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
        await play_wave(bench, random, shots=30, pause=0.1)
        longest = longest_task_ms(await browser.stop_tracing())
        readings = []
        for waves in (10, -(-BATTLES // AT_ONCE)):  # the first ten warm up the script engine
            for _ in range(waves):
                await play_wave(bench, random, shots=8, pause=0.01)
            readings.append(await at_rest(devtools))
    (nodes, heap), (nodes_after, heap_after) = readings
    result = f"{longest:.0f} ms; {nodes} to {nodes_after} nodes; heap {heap:.1f} to {heap_after:.1f} MB"
    return result, longest <= 50 and nodes_after <= nodes and heap_after <= heap + 0.5
