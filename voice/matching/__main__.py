"""`python -m voice.matching` reads the lexicons' sentences ahead of the first party."""

import sys

from models.embeddings import Embedder
from models.hub import ModelError
from voice.matching.language import FOLDER, language
from voice.matching.senses import senses

try:
    embedder = Embedder.load()
except ModelError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
for path in sorted(FOLDER.glob("*.toml")):
    senses(language(path.stem), embedder)
