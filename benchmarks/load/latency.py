import asyncio
import time
from random import Random

from benchmarks.load.rig import rig, shuffled_squares

TITLE = "Chat frame in to overlay frame out, at 200 commands a second"
TARGET = "50 ms at the 99th percentile"

PLAYERS, SHOTS_EACH, PER_SECOND = 400, 10, 200


async def measure(folder):
    """Each shot gets one reply, and the ticker numbers them, so a frame tells how many shots it shows."""
    random, sent, delays = Random(1), [], []
    untried = {f"viewer{number}": shuffled_squares(10, random) for number in range(PLAYERS)}
    shots = [(name, f"!fire {squares.pop()}") for _ in range(SHOTS_EACH) for name, squares in untried.items()]

    async def watch(overlay, replies_before):
        while len(delays) < len(shots):
            frame, arrived = await overlay.receive_json(), time.perf_counter()
            shown = max((line["id"] for line in frame.get("view", {}).get("ticker", [])), default=0) - replies_before
            delays.extend(arrived - moment for moment in sent[len(delays) : max(0, shown)])

    async with rig(folder, battleship={"max_battles": 0, "preset": "classic"}) as bench:
        await bench.seconds_to_apply([(name, "!battleship") for name in untried])
        async with bench.overlay_socket() as overlay:
            watching, began = asyncio.create_task(watch(overlay, PLAYERS + 1)), time.perf_counter()
            for number, shot in enumerate(shots):
                await asyncio.sleep(began + number / PER_SECOND - time.perf_counter())
                sent.append(time.perf_counter())
                await bench.twitch.say(*shot)
            await asyncio.wait_for(watching, 30)
    delays.sort()
    middle, slow = (1000 * delays[len(delays) * percent // 100] for percent in (50, 99))
    return f"{slow:.0f} ms (median {middle:.0f})", slow <= 50
