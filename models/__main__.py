"""`python -m models` downloads every default model that is not here yet."""

import sys

from models.hub import ModelError, fetch_all

if __name__ == "__main__":
    try:
        fetch_all()
    except ModelError as error:
        print(f"igroskaz: {error}", file=sys.stderr)
        sys.exit(2)
