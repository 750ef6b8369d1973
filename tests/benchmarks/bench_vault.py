"""A folder of 2,000 Markdown files, in and out."""

import sys
import tempfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.cli import main
from tests.benchmarks.measure import Figure, median_ms


def figures():
    texts = [note.text for note in sample_campaign().notes]
    with tempfile.TemporaryDirectory() as name:
        file, vault = str(Path(name, "game.fragments")), Path(name, "vault")
        for n in range(2_000):
            (folder := vault / f"Act {n % 40}").mkdir(parents=True, exist_ok=True)
            text = f"[[Room {n // 2}]] by Zoë\n\n{texts[n % len(texts)]}"
            (folder / f"Room {n}.md").write_text(text, encoding="utf-8")

        def timed(*arguments):
            with redirect_stdout(StringIO()):
                return median_ms(lambda: main(arguments) and sys.exit("It failed."), 1)

        timed("new", file)
        bare = median_ms(lambda: [each.read_text("utf-8") for each in vault.rglob("*.md")], 1)
        for what in ("Import a vault of 2,000 files", "Import it again"):
            took = timed("import", file, str(vault), "--as", "notes")
            yield Figure(what, took, "ms", 5_000, f"reading them: {bare:.0f} ms")
        took = timed("export", file, "-o", str(Path(name, "out")), "--as", "notes")
        yield Figure("Export it", took, "ms", 5_000)
