#!/bin/sh
# Double-click to host a party on a Mac. It runs on Linux too.
# The newest Python goes first: on a Mac, a bare `python3` may only offer to install Xcode's tools.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
for python in python3.14 python3.13 python3.12 python3.11 python3; do
  if "$python" -c "" </dev/null >/dev/null 2>&1; then
    exec "$python" "$(dirname "$0")/scripts/play.py" "$@"
  fi
done
echo "Igroskaz needs Python 3.14. Install it, then open this file again:" >&2
echo "https://www.python.org/downloads/latest/python3.14/" >&2
exit 2
