"""How much a party takes. Each is far above real use; `docs/interface.md` lists them."""

NAME_CHARACTERS = 40
TITLE_CHARACTERS = 120
TEXT_CHARACTERS = 2_000
MESSAGE_BYTES = 64 * 1024
IMPORT_BYTES = 256 * 2**20
STALLED_SECONDS = 20.0  # A request that makes no progress for this long is dropped.
SLOWEST_BYTES_PER_SECOND = 20_000  # A body gets more time for each byte that has come.
PLAYERS = 12
GUESTS = 40
CLAIMS = 16  # People who wait for the table to let them in, or to give them their place back.
OPEN_ROOMS = 1_000
SOCKETS = 5_000
SOCKETS_PER_TOKEN = 8
ROOMS_HEARD = 2  # One worker decodes for all; a third table would make every prompt late.

# Each rate is a burst, and how many more a second after it.
ACTIONS_PER_TOKEN = (500, 50.0)
SOUND_SECONDS_PER_TOKEN = (60, 2.0)
JOINS_PER_ADDRESS = (100, 1.0)  # To one room.
WRONG_GUESSES_PER_ADDRESS = (30, 0.5)
