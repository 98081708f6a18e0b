"""The result tables, on games whose outcome is known beforehand."""

import polars as pl
import pytest

import analysis
import simcore
from analysis.games.ascension.tables import dominant_faction
from simcore.games.ascension.data.loading import builtin
from tests.ascension.table import card, load

# No center row, and five Militia a turn: two Cultists, so 2 honor a turn and 60 in 15 rounds.
CLOCKWORK = ["rules.row_size=0", "Apprentice.copies=0", "Militia.copies=10"]


def results(setup, folder, games=20):
    run = simcore.simulate(setup, games=games, out=folder, chunk_size=games // 3)
    return analysis.summarize(run), analysis.tables(run)


def test_a_game_without_luck(tmp_path):
    summary, tables = results(load(changes=CLOCKWORK), tmp_path)
    assert [(seat.win.value, seat.score.value, seat.verdict) for seat in summary.seats] == [
        (0, 30, "outside"),
        (1, 30, "outside"),
    ]
    assert (summary.rounds.value, summary.lengths, summary.capped.count) == (15, {15: 20}, 0)
    cards = tables["cards"].set_index("name")
    assert cards.loc["Cultist", ["pick_rate", "pick_rate_n", "turn", "win_when_owned"]].tolist() == [1, 600, 8, 0.5]
    assert cards.loc["Mystic", ["pick_rate", "turn", "win_when_owned"]].isna().all()
    assert tables["honor_by_source"].set_index("source")["all"].to_dict() == {
        "tokens_center_monsters": 0,
        "tokens_supply_monsters": 30,
        "tokens_heroes": 0,
        "tokens_constructs": 0,
        "printed_heroes": 0,
        "printed_constructs": 0,
        "score": 30,
    }
    assert tables["score_by_round"].query("outcome == 'winner'")["score"].tolist() == list(range(2, 31, 2))


def test_a_card_that_decides_the_game(tmp_path, write):
    """The first seat buys the one Crown in its third turn, after it could have in the first two."""
    crown = card("Crown", "", faction="void", cost=0, honor=5, copies=1, pile="supply")
    bots = [write("buyer.toml", 'buy = [{ card = "Mystic", from_turn = 3 }]\ndefeat = ["Cultist"]'), "rush"]
    changes = [f"Mystic.{field}={getattr(crown, field)}" for field in ("effect", "faction", "cost", "honor", "copies")]
    _, tables = results(load(policies=bots, changes=CLOCKWORK + changes), tmp_path / "run")
    assert tables["cards"].set_index("name").loc["Mystic", ["pick_rate", "turn", "win_when_owned"]].tolist() == [
        1 / 5,
        3,
        1,
    ]
    assert tables["factions"].set_index("faction").loc[["void", "none"], ["share", "win"]].values.tolist() == [
        [0.5, 1],
        [0.5, 0],
    ]
    assert tables["honor_by_faction"].set_index("faction").loc["void", ["winner", "other"]].tolist() == [5, 0]


def test_a_banished_card_is_not_owned(tmp_path):
    changes = [*CLOCKWORK, "Apprentice.copies=1", "Apprentice.effect=gain 1 power; banish this"]
    _, tables = results(load(policies="greedy", changes=changes), tmp_path)
    assert tables["cards"].set_index("name").loc[["Apprentice", "Militia"], "win_when_owned_n"].tolist() == [0, 40]


def test_capped_games_are_counted_and_left_out_of_the_rest(tmp_path):
    summary, tables = results(load(changes=["rules.max_turns=15"]), tmp_path, games=300)
    capped = simcore.Run(tmp_path).scan("players").filter("capped", seat=0).collect()["game"]
    assert 0 < len(capped) < 300
    assert (summary.capped.reasons, summary.capped.examples) == ({"turns": len(capped)}, capped[:5].to_list())
    assert sum(seat.win.value for seat in summary.seats) == pytest.approx(1)
    assert summary.seats[0].win.n == tables["factions"]["win_n"].sum() / 2 == 300 - len(capped)


def test_dominant_faction():
    columns = ["cards_enlightened", "cards_lifebound", "cards_mechana", "cards_void"]
    decks = pl.DataFrame([(1, 2, 3, 0), (0, 0, 0, 1), (2, 1, 0, 2), (0, 0, 0, 0)], columns, orient="row")
    assert decks.select(dominant_faction(builtin())).to_series().to_list() == ["mechana", "void", "tied", "none"]
