"""`python -m models` downloads every default model that is not here yet."""

import sys

from models.collection import fetch_everything
from models.hub import ModelError

if __name__ == "__main__":
    try:
        fetch_everything()
    except ModelError as error:
        print(f"igroskaz: {error}", file=sys.stderr)
        sys.exit(2)
