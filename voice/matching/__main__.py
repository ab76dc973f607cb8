"""`python -m voice.matching` embeds the lexicons' sentences ahead of the first party.

It runs at every start, so once they are cached it must end without loading anything.
"""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path

from models.hub import ModelError, cache_dir
from voice.languages import FOLDER, codes

PACKAGE = Path(__file__).parent


def main() -> int:
    paths = [*FOLDER.glob("*/lexicons/*.toml"), *PACKAGE.glob("scenes/*.toml")]
    files = b"".join(path.read_bytes() for path in sorted(paths))
    try:
        done = cache_dir() / f"lexicons-{hashlib.sha256(files).hexdigest()[:16]}.read"
        if not done.exists():
            _embed_sentences()
            with suppress(OSError):
                done.touch()
    except ModelError as error:
        print(f"igroskaz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:  # What was embedded stays in the cache.
        return 130
    return 0


def _embed_sentences() -> None:
    from models.embeddings.embedder import Embedder
    from voice.matching.language import language
    from voice.matching.lexicon import lexicons, scenes
    from voice.matching.semantic.senses import sentences

    print("Learning the cards' meanings, only this once...", end="", file=sys.stderr, flush=True)
    try:
        embedder = Embedder.load()
        found = {text for each in scenes().values() for text in each}
        for word_rules in map(language, codes()):
            found.update(*(sentences(each, word_rules) for each in lexicons(word_rules).values()))
        texts = sorted(found, key=len)  # Texts of one length are embedded together.
        for tenth in range(10):
            embedder.embed_examples(
                texts[tenth * len(texts) // 10 : (tenth + 1) * len(texts) // 10]
            )
            print(f" {tenth + 1}0%", end="", file=sys.stderr, flush=True)
    finally:
        print(file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
