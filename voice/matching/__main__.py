"""`python -m voice.matching` reads the lexicons' sentences ahead of the first party.

It runs at every start, so once they are read it must end without loading anything.
"""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path

from models.hub import ModelError, cache_dir

PACKAGE = Path(__file__).parent


def main() -> int:
    files = b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.toml")))
    try:
        done = cache_dir() / f"lexicons-{hashlib.sha256(files).hexdigest()[:16]}.read"
        if not done.exists():
            _read_sentences()
            with suppress(OSError):
                done.touch()
    except ModelError as error:
        print(f"igroskaz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:  # What was read is kept.
        return 130
    return 0


def _read_sentences() -> None:
    from models.embeddings.embedder import Embedder
    from voice.matching.language import FOLDER, language
    from voice.matching.lexicon import lexicons, scenes
    from voice.matching.senses import sentences

    print("Learning the cards' meanings, only this once...", end="", file=sys.stderr, flush=True)
    try:
        embedder = Embedder.load()
        found = {text for each in scenes().values() for text in each}
        for tongue in (language(path.stem) for path in FOLDER.glob("*.toml")):
            found.update(*(sentences(each, tongue) for each in lexicons(tongue).values()))
        texts = sorted(found, key=len)  # Texts of one length are read together.
        for tenth in range(10):
            embedder.embed_examples(
                texts[tenth * len(texts) // 10 : (tenth + 1) * len(texts) // 10]
            )
            print(f" {tenth + 1}0%", end="", file=sys.stderr, flush=True)
    finally:
        print(file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
