"""A designer's own factions, resources, keywords and names."""

import re
from pathlib import Path

import pytest

import simcore
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.effects.parser import parse
from simcore.games.ascension.rules.codes import Ask
from tests.ascension.table import Table
from tests.stored import play
from tests.test_commands import Page

ORCHARD = Path(__file__).parents[2] / "examples" / "orchard.toml"
HEADER = "name,kind,faction,cost,honor,copies,effect\n"
TIDE = HEADER + (
    "Diver,Hero,Tideborn,3,1,4,Gain 1 Rune. Unite: Gain 2 Power.\n"
    "Throne,Construct,Tideborn,4,2,3,Once per turn gain 1 Honor for each Tideborn Hero you played this turn.\n"
)
FOUR_MORE = ["ash", "bog", "cliff", "dune"]


def toml(*declarations, **cards):
    """Each card is its effect, or its kind and its effect."""
    typed = {name: given if isinstance(given, tuple) else ("hero", given) for name, given in cards.items()}
    line = 'cards.{} = {{kind = "{}", cost = 3, copies = 4, effect = "{}"}}'
    lines = (line.format(name, *given) for name, given in typed.items())
    return "\n".join([*lines, *declarations])


def data(*files, **options):
    return simcore.load("ascension", data=files, **options).data


def test_an_undeclared_faction_says_how_to_declare_it_and_both_ways_work(write, refusal):
    message = refusal(data, write("tide.csv", TIDE))
    in_toml, in_sheet = re.search(r'(factions = \S+) .*"(# evenhand: [^"]+)"', message).groups()
    declared = data(write("own.toml", in_toml), write("tide.csv", TIDE))
    assert declared.by_name["diver"].faction == "tideborn"
    assert data(write("recorded.csv", f"{in_sheet}\n{TIDE}")).cards == declared.cards


def test_an_own_faction_has_unite_and_filters(write):
    files = (write("own.toml", 'factions = ["Tideborn"]'), write("tide.csv", TIDE))
    table = Table(data=files, hand=["Diver", "Wolf Shaman", "Diver"], play=["Throne"]).play("Diver", "Wolf Shaman")
    assert table.power == 0
    assert table.play("Diver").use("Throne").gains == (3, 4, 2)


def test_eight_factions_are_told_apart_and_a_ninth_is_refused(write, refusal):
    sheet = HEADER + "".join(
        f"{name} one,hero,{name},3,1,2,gain 1 honor per {name} hero you played\n" for name in FOUR_MORE
    )
    files = (write("own.toml", f"factions = {FOUR_MORE}"), write("cards.csv", sheet))
    table = Table(data=files, hand=["ash one", "Wolf Shaman", "dune one", "dune one", "cliff one"])
    assert table.play("ash one", "Wolf Shaman", "dune one", "dune one", "cliff one").honor == 1 + 1 + 2 + 1
    assert "can have 8 factions" in refusal(data, write("nine.toml", f"factions = {[*FOUR_MORE, 'elm']}"))


def test_a_bot_can_be_loyal_to_an_own_faction(write):
    sheet = write("tide.csv", "# evenhand: factions=tideborn\n" + TIDE)
    players = play(simcore.load("ascension", data=sheet, policies=["tideborn", "void"]), 300)["players"]
    loyal, other = (players.filter(seat=seat)["cards_tideborn"].mean() for seat in (0, 1))
    assert loyal > 2 * other


def test_a_renamed_faction_plays_the_same_games(write):
    lifebound = [card for card in builtin(("cotg",)).cards if card.faction == "lifebound"]
    edits = (f'cards."{card.name}" = {{faction = "sylvan", effect = "{card.effect}"}}' for card in lifebound)
    renamed = write("renamed.toml", "\n".join(['factions = ["sylvan"]', *edits]).replace("lifebound", "sylvan"))
    before, after = (play(simcore.load("ascension", data=files), 500)["players"] for files in ((), renamed))
    assert after["score"].to_list() == before["score"].to_list()
    assert after["honor_sylvan"].to_list() == before["honor_lifebound"].to_list()


def test_a_resource_lasts_or_lapses(write):
    own = toml('resources = {pearls = "lasts", spray = "lapses"}', Diver="Gain 2 Pearls and 1 Spray.",
               Count="Gain 1 Rune for each Pearl you have. Gain Power equal to your Spray.")  # fmt: skip
    table = Table(data=(write("own.toml", own),), hand=["Diver", "Count"], deck=["Count"] * 10).play("Diver", "Count")
    assert (table.gains, table.end_turn(2).play("Count").gains) == ((2, 1, 0), (2, 0, 0))


def test_a_resource_pays_for_effects_and_cards(write):
    own = toml('resources.pearls = "lasts"', Diver="Gain 2 Pearls.", Trader="You may pay 3 Pearls to gain 5 Honor.",
               Crown="Gain 1 Rune. This also costs 2 Pearls.")  # fmt: skip
    given = {"data": (write("own.toml", own),), "hand": ["Diver", "Diver", "Trader"], "row": ["Crown"] * 2, "runes": 6}
    assert Table(**given).play("Diver", "Trader").asks == Ask.ACTION
    table = Table(**given).play("Diver", "Diver", "Trader").accept()
    assert (table.honor, table.can_take("Crown")) == (5, False)
    assert not Table(**given).play("Diver").take("Crown").can_take("Crown")


@pytest.mark.parametrize(
    ("kind", "text", "spelt_out"),
    [
        ("hero", "Salvage 2. Draw a card.", "may banish 2 cards from discard; draw 1"),
        ("hero", "Salvage 1. (You may banish a card in your discard pile.)", "may banish 1 card from discard"),
        ("hero", "Gain 1 Rune. Flood: Draw a card.", "gain 1 rune; if discard holds 5 or more cards: draw 1"),
        ("hero", "If you control a Construct, surge.", "if you control a construct: (gain 1 rune; draw 1)"),
        ("construct", "Dawn: Gain 1 Rune.", "at start of turn: gain 1 rune"),
    ],
)
def test_a_keyword_stands_for_its_words(write, kind, text, spelt_out):
    keywords = (
        '[keywords]\n"Salvage N" = "Banish up to N cards in your discard pile."\nSurge = "Gain 1 Rune. Draw a card."\n'
        'Flood = "there are five or more cards in your discard pile"\nDawn = "At the start of your turn"'
    )
    made = data(write("own.toml", toml(keywords, New=(kind, text)))).by_name["new"]
    assert made.tree == parse(spelt_out, made.kind_code)


@pytest.mark.parametrize(
    ("declaration", "effect", "message"),
    [
        ("", "Gain 2 Pearls.", "If it is a resource, declare it"),
        ("", "Scry 2.", "If it is a keyword, say what it stands for"),
        ("", "Draw a card for each Tideborn Hero you played this turn.", "If it is a faction, declare it"),
        ('keywords.Loop = "Loop."', "Loop.", "stands for itself"),
        ('keywords."Scry N" = "Draw N cards."', "Scry.", "takes a number"),
        ('resources.pearls = "stays"', "", 'must be "lasts"'),
        ('resources.hand = "lasts"', "", "already has a meaning"),
        ('factions = ["pearl"]\nresources.pearls = "lasts"', "", "declared twice"),
        ('factions = ["random"]', "", "cannot be called"),
        ('factions = ["<b>"]', "", "one to four words, of letters"),
        ('names.rnues = "coins"', "", 'Did you mean "runes"?'),
    ],
)
def test_faulty_declarations_say_why(write, refusal, declaration, effect, message):
    assert message in refusal(data, write("own.toml", toml(declaration, New=effect)))


def test_other_names_are_read_and_read_back(write):
    made = data(write("own.toml", toml('names = {runes = "coins", honor = "fame"}', New="gain 1 coin; gain 2 fame")))
    assert made.by_name["new"].tree == parse("gain 1 rune; gain 2 honor")
    assert [made.by_name[name].reading for name in ("new", "mystic")] == ["Gain 1 Coin and 2 Fame.", "Gain 2 Coins."]


@pytest.mark.parametrize("name", ["out.toml", "out.xlsx"])
def test_own_words_survive_an_export(evenhand, write, tmp_path, name):
    declared = write("own.toml", 'factions = ["tideborn"]'), write("tide.csv", TIDE)
    assert evenhand("export", "ascension", "--data", declared[0], "--data", declared[1], "--out", name).status == 0
    assert data(tmp_path / name).cards == data(*declared).cards


def test_a_game_of_ones_own_is_exported_whole(evenhand, tmp_path):
    assert evenhand("export", "ascension", "--data", ORCHARD, "--out", "out.toml").status == 0
    assert data(tmp_path / "out.toml").model_dump() == data(ORCHARD).model_dump()


def test_the_report_of_a_game_of_ones_own_has_none_of_ascensions_words(evenhand):
    outputs = [evenhand("simulate", "ascension", "--data", ORCHARD, "--games", 600, "--out", "run")]
    outputs += [evenhand("report", "run"), evenhand("replay", "run", 0)]
    assert [done.status for done in outputs] == [0, 0, 0]
    text = " ".join([Page().text, *(done.out for done in outputs)])
    words = "runes?|power|honor|hero(es)?|constructs?|monsters?|center (row|deck)|void|acquir\\w+|defeat\\w*|banish\\w*"
    names = [card.name for card in builtin(("cotg",)).cards]
    assert re.findall(rf"(?i)\b(?:{words}|enlightened|lifebound|mechana|pool)\b", text) == []
    assert "Ascension" not in text
    assert [name for name in names if name in text] == []
    assert all(word in text for word in ("Orchard", "Growers", "Renown", "Harvest 2. Bumper: Draw a card."))


def test_the_examples_in_the_docs_load(write):
    page = (ORCHARD.parents[1] / "docs" / "own-words.md").read_text()
    declarations = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]
    texts = re.findall(r"\| `([^`]+)` \|$", page, re.MULTILINE)
    cards = "".join(f'New{"x" * 3 * at},hero,,3,1,1,"{text}"\n' for at, text in enumerate(texts))
    assert len(data(write("words.toml", declarations), write("cards.csv", HEADER + cards)).cards) == 53 + 6
