"""A party made from recordings, and the measures that `scripts.eval.party` takes at it."""
