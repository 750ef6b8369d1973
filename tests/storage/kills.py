"""Kills a process that saves two campaigns in turn, at random moments.

`python -m tests.storage.kills COUNT` prints how many kills left anything but one of the two, and
how many came between a temporary file's creation and its renaming.
"""

import multiprocessing
import random
import sys
import tempfile
import time
from functools import cache
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from fragments_desktop.storage.campaign_file import encode_campaign
from fragments_desktop.storage.claim import Claim
from tests.saving import save_campaign
from tests.storage.everything import everything


@cache
def _campaigns():
    """Each process makes its own: one that was pickled writes out defaults such as 0.0."""
    return [everything(), replace(everything(), name="Other", fights=())]


def _save_for_ever(path, ready):
    campaigns = _campaigns()
    with Claim(path) as claim:
        claim.read()
        claim.save(campaigns[0], "")
        ready.send(True)
        for campaign in cycle(campaigns):
            claim.save(campaign, "")


def kill_saves(count):
    campaigns = _campaigns()
    whole = [encode_campaign(campaign) for campaign in campaigns]
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    moments, damaged, midway = random.Random(0), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "killed.fragments")
        save_campaign(campaigns[0], path)
        for _ in range(count):
            waiting, ready = context.Pipe(duplex=False)
            saver = context.Process(target=_save_for_ever, args=(path, ready))
            saver.start()
            ready.close()
            waiting.recv()  # Raises if the last one's lock kept this one out.
            time.sleep(moments.uniform(0, 0.01))
            saver.kill()
            saver.join()
            midway += any(Path(folder).glob("*.tmp"))
            if path.read_bytes() not in whole:
                damaged += 1
                save_campaign(campaigns[0], path)
    return damaged, midway


if __name__ == "__main__":
    print(*kill_saves(int(sys.argv[1])))
