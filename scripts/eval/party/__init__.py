"""A party made from recordings, and the measures that `eval_party.py` takes at it."""
