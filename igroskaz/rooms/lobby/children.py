"""The one switch for small children. It applies the preset of whichever game is chosen."""

from collections.abc import Iterator

from games.game import Json, Offer
from igroskaz.plugin_api.plugin import Preset
from igroskaz.rooms.record import Choices, Record
from igroskaz.rooms.transaction import Transaction


def offers(record: Record) -> Iterator[Offer]:
    if record.phase == "lobby":
        yield Offer("children_off" if record.children else "children_on")


def switch_on(transaction: Transaction, args: Json) -> None:
    # The family filter comes on with it, even if the host turned that off before.
    transaction.change(children=True, filter_choice=transaction.record.filter_choice or None)
    hold(transaction)


def switch_off(transaction: Transaction, args: Json) -> None:
    release(transaction)
    transaction.change(children=False)


def hold(transaction: Transaction) -> None:
    """While the switch is on, its preset overrides the host's choices."""
    record = transaction.record
    if record.children:
        preset = _preset(record)
        before = record.before_children or Choices(record.game, record.mode, record.options)
        options = {**record.options, **preset.options}
        transaction.change(mode=preset.mode, options=options, before_children=before)


def release(transaction: Transaction) -> None:
    """What the preset decided goes back to the host's choice. Their later choices stay."""
    record = transaction.record
    if not record.children:
        return
    # A game saved by the first release has no earlier choices, and gets the defaults.
    before = record.before_children or Choices(record.game, record.rules.modes[0], {})
    restored = {
        setting.name: before.options.get(setting.name, setting.default)
        for setting in record.plugin.settings
        if setting.name in _preset(record).options
    }
    options = {**record.options, **restored}
    transaction.change(mode=before.mode, options=options, before_children=None)


def shown(record: Record) -> Json | None:
    """The settings that the switch has decided, while it is on."""
    if not record.children or record.guide:
        return None
    return {"settings": list(_preset(record).options)}


def _preset(record: Record) -> Preset:
    return record.plugin.for_children or Preset(record.rules.modes[0], {})
