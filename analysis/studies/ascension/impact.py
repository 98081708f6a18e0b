"""What a designer's cards do to the game that they join: the same deals with them and without."""

from analysis.adapting import AS_BEFORE
from analysis.capping import note_if_capped
from analysis.experiments.probes import module_of
from analysis.experiments.whatifs import UNITS, Trial
from analysis.studies.ascension.advice import as_advised, dealt
from analysis.studies.inquiry import Inquiry
from simcore.problems import fold


def measure(inquiry: Inquiry) -> None:
    """A card that has no cost yet is dealt as advised."""
    setup, data = inquiry.setup, inquiry.setup.data
    printed = setup.game.built_in(data)
    absent = (card.model_copy(update={"copies": 0}) for card in data.cards if fold(card.name) not in printed.by_name)
    without = data.with_cards([*printed.cards, *absent])
    blank = [row for row in inquiry.ledger.rows("cards", cost=None) if row["best_cost"]]
    data = dealt(data, [as_advised(data.by_name[fold(row["name"])], row) for row in blank])
    if not setup.game.differences(data, without):
        return
    before, after = map(setup.with_data, setup.game.aligned([without, data]))
    if blank and note_if_capped(inquiry.lab, inquiry.ledger, after, "the game as advised"):
        return
    rows = Trial(inquiry.lab, AS_BEFORE, before).measure("", after, *module_of(setup).probes({}))
    kept = ({name: row[name] for name in row if name not in ("variant", "players", "player_count")} for row in rows)
    inquiry.ledger.add("impact", ["metric"], UNITS, kept)
