"""Playtests as people note them."""

import json

import numpy as np
import openpyxl
import pytest

import simcore
from analysis.playtesting.comparing import read_playtests

NAN = pytest.approx(np.nan, nan_ok=True)
# Player 1 wins; Player 2 wins with no scores; a shared win; and three players, of whom the third wins.
GAMES = {
    2: [([1, 0], [70, 61], 13), ([0, 1], [NAN, NAN], NAN), ([0.5, 0.5], [66, 66], 14)],
    3: [([0, 0, 1], [50, 52, 71], 12)],
}
BY_PLAYER = """\
Game,Date,Player,Seat,Score,Winner,Rounds
1,2026-03-01,Ann,1,70,yes,13
1,2026-03-01,Bo,2,61,no,13
2,2026-03-01,Bo,1,,no,
2,2026-03-01,Ann,2,,yes,
3,2026-03-02,Ann,1,66,yes,14
3,2026-03-02,Bo,2,66,yes,14
4,2026-03-09,Cy,1,50,no,12
4,2026-03-09,Ann,2,52,no,12
4,2026-03-09,Bo,3,71,yes,12
"""
FORMS = {
    "a row for each player": BY_PLAYER,
    "sorted by player": "\n".join([BY_PLAYER.split()[0], *sorted(BY_PLAYER.split()[1:], key=lambda row: row[13:])]),
    "no game numbers": "\n".join(row.partition(",")[2] for row in BY_PLAYER.split()),
    "the title for a number": "\n".join(
        f"{'Ascension' if at else 'Game'},{row[row.index(',') + 1 :]}" for at, row in enumerate(BY_PLAYER.split())
    ),
    "a title, semicolons and blanks": "Spring tests\n\n" + BY_PLAYER.replace(",", ";").upper().replace("\n3", "\n\n3"),
    "numbers once, names for the winner": """\
game #\tname\tturn order\tfinal score\twinner\trounds\tnotes
1\tAnn\t1st\t70.0\tAnn\t13\tclose
\tBo\t2nd\t61
2\tBo\t1st\t-\tann
\tAnn\t2nd\tn/a
3\tAnn\t1st\t66\tAnn & Bo\t14
\tBo\t2nd\t66
4\tCy\t1st\t50\tBo\t12
\tAnn\t2nd\t52
\tBo\t3rd\t71
""",
    "numbers that start again each day": BY_PLAYER.replace("\n3,", "\n1,").replace("\n4,", "\n1,"),
    "a row for each game": """\
Date,Players,P1 score,P2 score,P3 score,Winner,Rounds
1 March,2,70,61,,P1,13
1 March,2,,,,Player 2,
2 March,2,66,66,,tie,14
9 March,3,50,52,71,,12
""",
    "names in columns, and who started": """\
Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,First player,Winner,Rounds
Bo,61,Ann,70,,,Ann,2,13
Ann,,Bo,,,,Bo,Ann,
Ann,66,Bo,66,,,Ann,"Ann, Bo",14
Ann,52,Bo,71,Cy,50,Cy,Bo,12
""",
}


def games_in(records):
    return {
        table.players: sorted(
            ((game.wins[0].tolist(), game.scores[0].tolist(), game.rounds[0]) for game in games),
            key=lambda game: game[0],
        )
        for table, games in records.games.items()
    }


EXPECTED = {players: sorted(games, key=lambda game: game[0]) for players, games in GAMES.items()}


@pytest.fixture
def read(write):
    def read(text, game="ascension", name="tests.csv", **options):
        return read_playtests(write(name, text), simcore.load(game, **options))

    return read


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_games(read, form):
    records = read(FORMS[form])
    assert (games_in(records), records.left_out, records.notes) == (EXPECTED, [], [])


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in BY_PLAYER.split():
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row.split(",")])
    book.active.merge_cells("A2:A3")
    book.create_sheet("Ann's ideas").append(["a cheaper Mystic"])
    book.save(path := tmp_path / "tests.xlsx")
    records = read_playtests(path, simcore.load("ascension"))
    assert games_in(records) == EXPECTED
    assert [note.place for note in records.notes] == [f"{path}, tab 2"]


def player(seat, score, won, **more):
    return {"playerRefId": 1, "score": score, "winner": won, "seatOrder": seat, "startPlayer": False} | more


EXPORT = {
    "players": [{"id": 1, "name": "Ann"}],
    "games": [
        {"id": 1, "name": "Ascension: Deckbuilding Game"}, {"id": 2, "name": "Go"},
        {"id": 3, "name": "Ascension: Dreamscape"}, {"id": 4, "name": "Ascension: Deliverance"},
    ],
    "plays": [
        {"gameRefId": 1, "rounds": 13, "playerScores": [player(2, "61", False), player(1, "30+45-5", True)]},
        {"gameRefId": 1, "rounds": 0, "playerScores": [player(0, "", True), player(0, None, False, startPlayer=True)]},
        {"gameRefId": 2, "playerScores": [player(1, "3", True), player(2, "0", False)]},
        {"gameRefId": 1, "rounds": 14, "playerScores": [player(1, 66, True), player(2, 66, True)]},
        {"gameRefId": 1, "rounds": 12, "playerScores": [player(1, "52", False), player(2, "71", True),
                                                        player(3, "50", False, startPlayer=True)]},
    ],
}  # fmt: skip


def test_an_export_of_bg_stats(read):
    records = read(json.dumps(EXPORT), name="export.json")
    assert (games_in(records), records.left_out) == (EXPECTED, [])
    assert [note.cause for note in records.notes] == ["passed over 1 of its plays, which are of other games"]


def test_its_expansions_and_the_plays_that_cannot_be_used(read):
    pair = [player(1, "70", True), player(2, "61", False)]
    plays = [
        {"gameRefId": 1, "expansionPlays": [{"gameRefId": 3}], "playerScores": pair},
        {"gameRefId": 4, "playerScores": pair},
        {"gameRefId": 1, "ignored": True, "playerScores": pair},
        {"gameRefId": 1, "playerScores": [player(1, "Ann", True), pair[1]]},
    ]
    records = read(json.dumps(EXPORT | {"plays": plays}), name="export.json")
    assert [table.sets for table in records.games] == [("cotg", "ds")]
    assert [problem.place[-6:] for problem in records.left_out] == ["play 2", "play 3", "play 4"]
    assert "Ann" not in str(records.left_out)


def test_sets_and_versions_are_kept_apart(read):
    records = read("Winner,Sets,Version\n1,,v1\n2,Return of the Fallen + base,v1\n1,CotG,V2\n1,cotg,v2")
    assert {table[1:]: len(games) for table, games in records.games.items()} == {
        (("cotg",), "v1"): 1,
        (("cotg", "rotf"), "v1"): 1,
        (("cotg",), "v2"): 2,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Game,Race,Points\n1,Hill Giants,30\n1,FIRE,22\n1,frost,9",
        "Hill,Fire giants,Frost score,Storm,Winner\n30,22,9,,Hill",
        "P1 race,P1 score,P2 race,P2 score,P3 race,P3 score\nhill,30,frost,9,fire,22",
    ],
)
def test_races_are_put_in_the_simulations_order(read, text):
    assert games_in(read(text, "giants")) == {3: [([0, 0, 1], [22, 9, 30], NAN)]}


def test_partners_win_and_score_together(read):
    records = read(
        "Game,Seat,Score\n" + "".join(f"{game},1,40\n{game},2,50\n{game},3,45\n{game},4,30\n" for game in "12"),
        mode="team",
    )
    assert games_in(records) == {4: [([1, 0], [85, 80], NAN)] * 2}


def test_without_seats_only_the_scores_count(read):
    (game,) = read("Player,Score\nAnn,70\nBo,61").games.popitem()[1]
    assert np.isnan(game.wins).all()
    assert (game.all_scores.tolist(), game.winning_score.tolist()) == ([[70, 61]], [70])


@pytest.mark.parametrize(
    ("rows", "where", "cause"),
    [
        ("5,,Ann,1,Zed,yes,\n5,,Bo,2,3,no,", "rows 11 and 12", "E11, the score, must be a number"),
        ("5,,Ann,1,4,yes,\n5,,Bo,1,3,no,", "rows 11 and 12", "different seats"),
        ("5,,Ann,1,4,yes,", "row 11", "it has 1 player"),
        ("5,,Ann,1,4,yes,12\n5,,Bo,2,3,no,13", "rows 11 and 12", "its rows differ in column G"),
        ("5,,Ann,1,4,Zed,\n5,,Bo,2,3,no,", "rows 11 and 12", "F11, the winner, must be yes or no"),
        ("5,,Ann,1,,,\n5,,Bo,2,,,", "rows 11 and 12", "no result"),
        ("5,,Ann,1,4,5,yes,12\n5,,Bo,2,3,no,12", "rows 11 and 12", "more cells than the header"),
    ],
)
def test_a_game_that_cannot_be_read_is_named_without_any_name(read, rows, where, cause):
    records = read(BY_PLAYER + rows)
    (problem,) = records.left_out
    assert games_in(records) == EXPECTED
    assert problem.place.endswith(where)
    assert cause in problem.cause
    assert not any(name in problem.cause for name in ("Ann", "Bo", "Zed"))


def test_all_else_that_is_passed_over_is_named(read):
    notes = read("P1,P2,Ann's mood,# mine\n70,61,good,x\nAverage,61,,\n").notes
    assert [note.cause.partition(",")[0] for note in notes] == ["passed over column C", "passed over row 3"]


@pytest.mark.parametrize(
    ("first", "last"),
    [
        *(("Date,", row) for row in ("Wins,3,1,", "High score,80,75,", ",280,250,", "Avg score,70,62.5,", ",3,1,")),
        ("", "280,250,"),
        ("", "70,62.5,"),
        (",", "Best,80,75,"),
    ],
)
def test_a_summary_is_no_game_whatever_its_label(read, first, last):
    rows = [f"{score},{other}," for score, other in ((70, 61), (60, 75), (80, 50), (70, 64))]
    start = {"Date,": "3 May,", ",": ",", "": ""}[first]
    records = read("\n".join([f"{first}P1,P2,Rounds", *(start + row for row in rows), last]))
    assert [len(games) for games in records.games.values()] == [4]
    assert [note.cause.partition(",")[0] for note in records.notes] == ["passed over row 6"]


def test_a_log_of_all_that_was_played_gives_only_this_games_rows(read):
    plays = [("Ascension", 70, 61), ("Go", 3, 9), ("Ascension: Dreamscape", 50, 80)]
    rows = (f"3 May,{title},1,{first}\n,,2,{second}\n" for title, first, second in plays)
    records = read("Date,Game,Seat,Score\n" + "".join(rows))
    assert {table.sets: games[0].scores.tolist() for table, games in records.games.items()} == {
        ("cotg",): [[70, 61]],
        ("ds",): [[50, 80]],
    }
    assert [note.cause for note in records.notes] == ["passed over rows 4 and 5, as plays of other games"]


def test_a_rank_of_1_wins(read):
    assert games_in(read("Player,Seat,Place\nAnn,1,2nd\nBo,2,1st")) == {2: [([0, 1], [NAN, NAN], NAN)]}


def test_the_first_player_beside_a_second_is_a_seat(read):
    records = read("First player;Second player;First player score;Second player score;Winner\nAnn;Bo;61;70;Bo")
    assert games_in(records) == {2: [([0, 1], [61, 70], NAN)]}


def test_the_winning_score_and_the_margin_can_stand_for_the_scores(read):
    (game,) = read("Winner,Winning score,Margin\nP2,71,9").games.popitem()[1]
    assert (game.wins.tolist(), game.winning_score.tolist(), game.margin.tolist()) == ([[0, 1]], [71], [9])


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("Date,Ann,Bo,Winner\nMay,70,61,Ann", "t.csv", "a column for each person"),
        ("Score,Rounds\n70,12\n61,12", "t.csv", "nothing says which rows are one game"),
        ("Game,Seat,Score,Points\n1,1,70,3", "t.csv", "columns C and D both hold the score"),
        ("a,b\n1,2", "t.csv", "has no header row"),
        ("Game,Seat,Score", "t.csv", "has no game that can be read"),
        ("Winner\nZed", "t.csv", "has no game that can be read"),
        ("{", "t.json", "cannot be read as JSON"),
        ("[]", "t.json", "is not an export of BG Stats"),
        (json.dumps(EXPORT | {"plays": EXPORT["plays"][2:3]}), "t.json", 'Its plays are of "Go"'),
        ("", "t.pdf", "must be a sheet"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused(read, refusal, text, name, message):
    assert message in refusal(read, text, name=name)
