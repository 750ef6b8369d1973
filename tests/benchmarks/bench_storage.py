"""Opening, saving, refusing and recovering, against the standard json module."""

import json
import os
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.model import MAX_CREATURES
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.claim import Claim
from fragments_desktop.storage.recovery import Context, Recovery
from tests.benchmarks.measure import Figure, large_campaign, median_ms
from tests.saving import save_campaign
from tests.storage.kills import kill_saves

KILLS = 1_000


def figures():
    # First, while the process is small and has no threads, as each kill forks it.
    damaged, midway = kill_saves(KILLS)
    yield Figure(f"Files damaged by {KILLS:,} kills", damaged, "files", 0, f"{midway} in mid-write")
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "large.fragments")
        small, large = open_and_save(path, 1_000), open_and_save(path, 10_000)
        for verb in ("Open", "Save"):
            for size, times in ((1_000, small), (10_000, large)):
                ours, theirs = times[verb]
                what = f"{verb} {size:,} creatures"
                yield Figure(what, ours, "ms", 2 * theirs, f"json: {theirs:.0f} ms")
            growth = large[verb][0] / small[verb][0]
            yield Figure(
                f"{verb}, from 1,000 to 10,000 creatures", growth, "times", 15, "linear: 10"
            )
        yield refusal(path)
        yield from recovery(Path(name), large_campaign(10_000), "10,000 creatures")


def open_and_save(path, size):
    save_campaign(campaign := large_campaign(size), path)
    tree = json.loads(path.read_bytes())

    def plain_save():
        with path.with_suffix(".json").open("wb") as file:
            file.write(json.dumps(tree, indent=2, ensure_ascii=False).encode())
            file.flush()
            os.fsync(file.fileno())

    with Claim(path) as claim:
        return {
            "Open": (median_ms(claim.read), median_ms(lambda: json.loads(path.read_bytes()))),
            "Save": (median_ms(lambda: claim.save(campaign, "a1"), 5), median_ms(plain_save, 5)),
        }


def refusal(path):
    tree = json.loads(path.read_bytes())
    tree["campaign"]["creatures"] *= MAX_CREATURES // 10_000 + 1
    path.write_text(json.dumps(tree))
    del tree

    def refuse():
        with suppress(InputError):
            load_campaign(path)

    return Figure("Refuse 60,000 creatures", median_ms(refuse, 3), "ms", 1_000)


def recovery(folder, campaign, size):
    window = Recovery(folder)
    edited = put_creature(campaign, replace(campaign.creatures[-1], notes="x"))
    for what, value in (("first", campaign), ("later", edited)):
        # The window's thread is played by a loop that asks for the interpreter every millisecond.
        worker = threading.Thread(target=window.write, args=(value, Context()))
        start = last = time.perf_counter()
        longest = 0
        worker.start()
        while worker.is_alive():
            time.sleep(0.001)
            longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
        yield Figure(f"Recovery, {size}: {what} write", (last - start) * 1000, "ms", 1_300)
        yield Figure(f"Recovery, {size}: pause in {what} write", longest * 1000, "ms", 16)
    window.clear()
