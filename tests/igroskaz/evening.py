from contextlib import suppress

from igroskaz.bots.runner import BotRunner
from igroskaz.rooms.record import TABLE
from tests.igroskaz.scene import Scene

STEP_SECONDS = 0.5


async def think_at_once(plan):
    return plan()


class Evening(Scene):
    """A room whose table screen is on, and whose bots play as the test turns the clock."""

    seed = "seed"

    def __init__(self, path, *args, **options):
        super().__init__(path, *args, **options)
        self._switch_on()

    def restart(self, downtime=0):
        super().restart(downtime)
        self._switch_on()

    def default_deck(self, game):
        return None

    def add_bots(self, count):
        for _ in range(count):
            self.table.do("add_bot")

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true in that time."""
        for _ in range(int(seconds / STEP_SECONDS)):
            self.wait(STEP_SECONDS)
            with suppress(StopIteration):
                self.runner.play(self.room).send(None)
            self.deliver_matches()
            if until():
                return True
        return False

    def finishes(self, seconds=3600):
        return self.run(seconds, lambda: self.room.record.phase == "finished")

    def entries(self, type):
        return [entry for entry in self.room.chronicle.entries() if entry["type"] == type]

    def _switch_on(self):
        self.runner = BotRunner(self.seed, think_at_once)
        self.room.live.online[TABLE] = 1
