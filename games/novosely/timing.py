"""How long things take, and how far the reaction time that a device reports is trusted."""

TUMBLE_SECONDS = 1.0
RACE_SECONDS = 0.5  # After the first tap arrives, a quicker one on slower Wi-Fi can still win.
NAMING_SECONDS = 5.0
HEARING_SECONDS = 3.0  # Words said at the last moment take this long to become text.
PATIENCE_SECONDS = 30.0
MOST_DELAY_SECONDS = 10

JITTER_SECONDS = 0.1  # A tap may take this much longer to arrive than the device's "seen" did.
MOST_LAG_SECONDS = 0.8  # A longer round trip is not made up for.
QUICKEST_SECONDS = 0.15  # No human reaction is quicker.


def reaction(elapsed: float, lag: float, reported: float | None) -> float:
    """The time that counts for a tap that arrived `elapsed` seconds after the dice were sent.

    The reported time is held between `elapsed` and `elapsed` less the round trip, `lag`.
    """
    if reported is None or reported < QUICKEST_SECONDS:
        return elapsed
    return min(elapsed, max(reported, elapsed - min(lag, MOST_LAG_SECONDS) - JITTER_SECONDS))
