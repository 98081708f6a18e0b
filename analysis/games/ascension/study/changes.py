"""What a study advises for Ascension, and what a designer's cards do to the game that they join."""

from analysis.capping import note_if_capped
from analysis.experiments.whatifs import UNITS, Trial
from analysis.games.ascension.experiments import measurements
from analysis.games.ascension.study.advice import CONFIRMED, as_advised, dealt
from analysis.games.ascension.study.cards import distance
from analysis.games.ascension.study.uptake import SELDOM, pick_rates
from analysis.store.results import NUMBER, RATE, Row
from analysis.studies import patching
from analysis.studies.context import Context
from analysis.studies.patching import Edit
from analysis.studies.robustness import DEPENDS
from analysis.training.adapting import AS_BEFORE
from simcore.problems import fold

MOST_CARDS = 5  # unless the designer has more of their own
PICK_DEALS = 120_000


def propose(context: Context) -> None:
    sampler, setup = context.sampler, context.setup
    advised = sorted(
        filter(is_patchable, context.results.rows("cards")), key=lambda row: (not row["yours"], -distance(row))
    )
    cards = advised[: max(MOST_CARDS, sum(row["yours"] for row in advised))]
    edits = [
        Edit("cards", row["name"], (row["name"], field), row[f"best_{field}"])
        for row in cards
        for field in ("cost", "honor", "effect")
        if row[f"best_{field}"] not in (None, row[field])
    ]
    seats = {players: range(len(setup.game.sides(setup.data, players))) for players in context.counts}
    paths = {players: [("seats", str(seat + 1), "honor") for seat in each] for players, each in seats.items()}
    edits += (starts := patching.head_starts(context, edits, paths))
    patching.record(context, edits)
    data = patching.patched(context, edits)
    patching.predict_sides(context, data, context.counts if starts else ())
    rates = pick_rates(sampler, setup.with_data(data), sampler.budget(PICK_DEALS, patching.PREDICTING)) if cards else {}
    for row in cards:
        name = row["name"]
        patching.predict(
            context, ("cards", name, "fair_cost"), NUMBER, setup.players, row["fair_cost"], row["then_fair_cost"]
        )
        patching.predict(context, ("cards", name, "pick_rate"), RATE, setup.players, row["pick_rate"], rates[name])


def is_patchable(row: Row) -> bool:
    """A built-in card that is always on offer is left alone, since every other price is set around it."""
    sound = row["trial"] == CONFIRMED and row["bots"] != DEPENDS and row["then_taken"] != SELDOM
    return bool(sound and row["copies"] and (row["yours"] or row["pile"] != "supply"))


def measure_impact(context: Context) -> None:
    """A card that has no cost yet is dealt as advised."""
    setup, data = context.setup, context.setup.data
    if data.is_own_game:
        return
    printed = setup.game.built_in(data)
    absent = (card.model_copy(update={"copies": 0}) for card in data.cards if fold(card.name) not in printed.by_name)
    without = data.with_cards([*printed.cards, *absent])
    blank = [row for row in context.results.rows("cards", cost=None) if row["best_cost"]]
    data = dealt(data, [as_advised(data.by_name[fold(row["name"])], row) for row in blank])
    if not setup.game.differences(data, without):
        return
    before, after = map(setup.with_data, setup.game.aligned([without, data]))
    if blank and note_if_capped(context.sampler, context.results, after, "the game as advised"):
        return
    rows = Trial(context.sampler, AS_BEFORE, before).measure("", after, *measurements({}))
    kept = ({name: row[name] for name in row if name not in ("variant", "players", "player_count")} for row in rows)
    context.results.add("impact", ["metric"], UNITS, kept)
