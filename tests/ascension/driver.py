"""The one entry point through which tests reach the rules' machine and the bots, since each costs a long compile."""

from simcore.games.ascension.bots.kernel.decide import decide
from simcore.games.ascension.bots.kernel.deliberating import deliberate
from simcore.games.ascension.bots.kernel.search import Search, reconsider
from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.machine import advance, answer
from simcore.games.ascension.rules.state import Game, Move
from simcore.kernel.jit import kernel
from simcore.kernel.records import Record
from simcore.kernel.search import Seat
from tests.ascension.audit import Books, play_audited
from tests.ascension.endgames import Room as EndgameRoom
from tests.ascension.endgames import play_watched

ANSWER, DECIDE, AUDIT, WATCH = range(4)


class Room(Record):
    seat: Seat
    counted: int
    search: Search
    books: Books
    endgames: EndgameRoom


@kernel
def run(job: int, game: Game, data: GameData, policies: list[Policy], room: Room, move: Move) -> Move:
    """For the last two jobs, `move` holds the numbers of games."""
    if job == ANSWER:
        answer(game, data, move)
        advance(game, data)
    elif job == DECIDE:
        move = decide(game, data, policies[room.seat.policy])
        move = deliberate(game, data, policies, room.seat.policy, room.search.trial, move)
        return move if room.seat.plain else reconsider(game, data, policies, room.seat, room.search, move)
    elif job == AUDIT:
        play_audited(game, data, move.do, move.which, room.counted, room.books)
    else:
        play_watched(room.endgames, data, policies, move.which)
    return move
