"""The one switch for small children. It applies the preset of whichever game is chosen."""

from collections.abc import Iterator

from games.game import Json, Offer
from igroskaz.plugin_api.plugin import Preset
from igroskaz.rooms.record import Record
from igroskaz.rooms.transaction import Transaction


def offers(record: Record) -> Iterator[Offer]:
    if record.phase == "lobby":
        yield Offer("children_off" if record.children else "children_on")


def switch_on(transaction: Transaction, args: Json) -> None:
    transaction.change(children=True)
    hold(transaction)


def switch_off(transaction: Transaction, args: Json) -> None:
    """What the switch decided goes back to its default, and the host's other choices stay."""
    record = transaction.record
    preset = _preset(record)
    settings = record.plugin.settings
    defaults = {each.name: each.default for each in settings if each.name in preset.options}
    transaction.change(
        children=False, mode=record.rules.modes[0], options={**record.options, **defaults}
    )


def hold(transaction: Transaction) -> None:
    record = transaction.record
    if record.children:
        preset = _preset(record)
        transaction.change(mode=preset.mode, options={**record.options, **preset.options})


def shown(record: Record) -> Json | None:
    """The settings that the switch has decided, while it is on."""
    if not record.children or record.guide:
        return None
    return {"settings": list(_preset(record).options)}


def _preset(record: Record) -> Preset:
    return record.plugin.for_children or Preset(record.rules.modes[0], {})
