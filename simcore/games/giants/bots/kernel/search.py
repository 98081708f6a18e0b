"""Second thoughts on a policy's answer: a slip, or a search among the commands by playing the game out."""

from typing import Annotated

from simcore.games.giants.bots.kernel.chance import another_answer
from simcore.games.giants.bots.kernel.commanding import best_command
from simcore.games.giants.bots.kernel.decide import play_on
from simcore.games.giants.bots.kernel.goals import make_plan
from simcore.games.giants.bots.kernel.rivals import points_for_renown, renown
from simcore.games.giants.bots.kernel.tables import Policies, Seating
from simcore.games.giants.rules.cards import add_card, count_cards
from simcore.games.giants.rules.codes import RACES, Deck, Phase
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.scoring import standing
from simcore.games.giants.rules.state import Answer, Game, pick
from simcore.kernel.bits import has
from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import kernel, rare
from simcore.kernel.piles import push, remove
from simcore.kernel.records import Record
from simcore.kernel.search import Contest, Seat, chosen, close_redeal, errs, merit, open_contest, undecided
from simcore.kernel.streams import Stream, below, branch_off

COMMANDS_TRIED = 3
CLOSE_GAME = 0.5  # a margin that is this share of an average score


class Search(Record):
    """Room to search in."""

    contest: Contest
    commands: Annotated[list[int], COMMANDS_TRIED]
    seating: Seating  # a searcher does not know the others' policies, and takes them to play as it would
    guess: Game
    fork: Game


@rare
def reconsider(
    game: Game, data: GameData, policies: list[Policies], seat: Seat, search: Search, given: Answer
) -> Answer:
    if errs(seat, game.players[game.decider].policy_rng):
        game.players[game.decider].plan.intended = 0
        return another_answer(game, data, given)
    if seat.rollouts == 0 or game.phase != Phase.COMMAND:
        return given
    for race in range(RACES):
        search.seating.races[race].policy, search.seating.races[race].plain = seat.policy, True
    contest = search.contest
    open_contest(contest, list_commands(game, data, policies[seat.policy], search, given.which), seat.rollouts)
    while undecided(contest):
        guess_unseen(game, data, policies[seat.policy], search)
        for option in range(contest.options):
            if has(contest.running, option):
                contest.merits[option] = roll_out(data, policies, search, search.commands[option])
        close_redeal(contest)
    return pick(search.commands[chosen(contest)])


@kernel
def list_commands(game: Game, data: GameData, policy: Policies, search: Search, first: int) -> int:
    """The policy's own command and its next best, and how many that makes."""
    make_plan(game, data, policy.races[game.decider], game.decider)
    search.commands[0], count = first, 1
    others = game.offered & ~(1 << first)
    while others and count < COMMANDS_TRIED:
        search.commands[count] = best_command(game, data, policy.races[game.decider], others)
        others &= ~(1 << search.commands[count])
        count += 1
    return count


@kernel
def guess_unseen(game: Game, data: GameData, policy: Policies, search: Search) -> None:
    copy_whole(search.guess, game)
    redeal(search.guess, data, game.decider, game.players[game.decider].policy_rng)
    # The others' plans are their own thoughts, and no more to be seen than their spells.
    for race in range(RACES):
        if race != game.decider and data.races[race].played:
            make_plan(search.guess, data, policy.races[race], race)


@kernel
def roll_out(data: GameData, policies: list[Policies], search: Search, command: int) -> float:
    copy_whole(search.fork, search.guess)
    fork, race = search.fork, search.guess.decider
    given = pick(command)
    while fork.phase != Phase.GAME_OVER:
        given = play_on(fork, data, policies, search.seating, given)
    rival = data.order[int(data.order[0] == race)]
    for seat in range(data.players):
        if data.order[seat] != race and standing(fork, data, data.order[seat]) > standing(fork, data, rival):
            rival = data.order[seat]
    won, margin = standing(fork, data, race) > standing(fork, data, rival), fork.players[race].points
    margin -= fork.players[rival].points
    return 0.0 if fork.capped else merit(won, margin, CLOSE_GAME * (data.pool_1 + data.pool_2) / data.players)


@kernel
def redeal(game: Game, data: GameData, race: int, policy_rng: Stream) -> None:
    """Replace all that a race cannot see by a guess that depends only on what it can see, and on `policy_rng`."""
    branch_off(game.dice, policy_rng)
    branch_off(game.event_shuffles, policy_rng)
    for deck in range(Deck.SPELLS + 1):
        branch_off(game.shuffles[deck], policy_rng)
    gather_unseen(game, data, race)
    rate = points_for_renown(game, data, race)
    for other in range(RACES):
        branch_off(game.players[other].policy_rng, policy_rng)
        if other != race and data.races[other].played:
            game.players[other].points = int(rate * renown(game, data, other) + 0.5) + data.races[other].start.points
            redraw_spells(game, data, other, policy_rng)


@kernel
def gather_unseen(game: Game, data: GameData, race: int) -> None:
    """Rebuild both decks in order, from every card that is not in plain view."""
    for deck in range(Deck.SPELLS + 1):
        game.decks[deck].size = 0
    for card in range(data.card_count):
        deck, unseen = data.cards[card].deck, data.cards[card].copies
        for holder in range(RACES):
            unseen -= game.players[holder].cards[card] * (holder == race or deck == Deck.RESOURCES)
        for position in range(game.discards[deck].size):
            unseen -= game.discards[deck].cards[position] == card
        for _ in range(unseen):
            push(game.decks[deck], card)


@kernel
def redraw_spells(game: Game, data: GameData, race: int, policy_rng: Stream) -> None:
    player, deck = game.players[race], game.decks[Deck.SPELLS]
    held = count_cards(player, ~data.resources)
    for card in range(data.card_count):
        if data.cards[card].deck == Deck.SPELLS:
            add_card(player, card, -player.cards[card])
    # An experiment's gifts are further copies, which the deck may not be able to match.
    for _ in range(min(held, deck.size)):
        add_card(player, remove(deck, below(policy_rng, deck.size)), 1)
