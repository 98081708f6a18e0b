"""The records of the play loop, whose sizes depend on the game."""

from typing import Annotated, NamedTuple

from simcore.kernel.audit import Audit
from simcore.kernel.layers import WIDTH, Row
from simcore.kernel.moves import MAX_CONDITIONS, MAX_ENTRIES, MAX_MOVES, MAX_PLAYERS, Moves
from simcore.kernel.records import Byte, Record, Short, Single, Word
from simcore.kernel.rows import RoundRow
from simcore.kernel.search import MAX_OPTIONS, Contest, Seat
from simcore.kernel.streams import Stream

from .given import FEATURES, PIECES, POSITION, VERBS, Features, Position, State

# A move's kind is its verb and its piece. Each verb's first kind is that of a move with no piece.
KINDS_A_VERB = PIECES + 1
KINDS = VERBS * KINDS_A_VERB
NO_STYLE = -1


class Taken(Record):
    counts: Annotated[list[Short], PIECES + 1]  # by the kinds of the first verb


class Style(Record):
    """How a network means to play this game."""

    chosen: bool
    number: int  # among the game's styles, or NO_STYLE


class Table(Record):
    """A game in progress. A copy of it is a fork, future dice included."""

    state: State
    rng: Stream
    policy_rngs: Annotated[list[Stream], MAX_PLAYERS]
    taken: Annotated[list[Taken], MAX_PLAYERS]
    styles: Annotated[list[Style], MAX_PLAYERS]
    seat: int  # that is to move
    turn: int  # the seat whose turn it is
    rounds: int  # that have ended
    length: int  # in moves


class Side(Record):
    random: bool
    weights: Annotated[list[float], FEATURES + 1]  # the last is for the lead after a move


class Condition(Record):
    quantity: int  # a place in the position, then a piece that was taken, and last the round
    low: float
    high: float


class Entry(Record):
    kind: int
    count: int
    reads_position: bool
    conditions: Annotated[list[Condition], MAX_CONDITIONS]


class Policy(Record):
    network: int  # its first row, or NO_NETWORK
    has_lists: bool
    entry_count: int
    listed: Annotated[list[bool], KINDS]  # whether its lists decide on such a move
    entries: Annotated[list[Entry], MAX_ENTRIES]
    sides: Annotated[list[Side], MAX_PLAYERS]


class Handicap(Record):
    gift: int  # a piece, or NO_PIECE
    restricted: bool
    forbidden: Annotated[list[bool], PIECES + 1]  # by the kinds of the first verb


class Trial(Record):
    """A deal to play in an experiment."""

    game: int
    seats: Annotated[list[Handicap], MAX_PLAYERS]


class Inputs(Record):
    """Those of a layer that are not 0, each with the row of the network that it multiplies."""

    count: int
    rows: Annotated[list[Word], max(POSITION + 3, WIDTH)]
    factors: Annotated[list[Single], max(POSITION + 3, WIDTH)]


class Evaluation(Record):
    """A position's way through a network."""

    output: Row
    first: Inputs
    second: Inputs


class PlayerRow(Record):
    game: int
    seat: Word
    capped: bool
    sharing: Byte  # how many share the win, if this seat is among them
    turns: Short
    rounds: Short
    score: int


class PiecesRow(Record):
    in_game: Annotated[list[bool], PIECES + 1]
    taken: Annotated[list[Taken], MAX_PLAYERS]


class TraceRow(Record):
    """A move and the state that it left. The first row has the deal."""

    seat: int
    move: int
    round: int
    state: State


class Rows(NamedTuple):
    players: list[PlayerRow]
    rounds: list[RoundRow]  # or none, like the rest
    trace: list[TraceRow]
    trials: list[Trial]  # to play, in place of the batch's own games
    pieces: list[PiecesRow]  # for each trial


class Bots(NamedTuple):
    policies: list[Policy]
    networks: list[Row]
    features: list[Features]  # one record, which lies in the memory of the next
    feature_values: list[float]
    position: list[Position]  # likewise
    position_values: list[float]


class Spreads(Record):
    """What an audit measures of the numbers that a game gives its bots."""

    features: Annotated[list[float], FEATURES + 1]  # the squared differences between moves
    compared: int
    used: Annotated[list[float], FEATURES + 1]  # the totals of the moves that use a piece, in random play
    position: Annotated[list[float], POSITION]  # the squares
    nonzero: Annotated[list[int], POSITION]


class Batch(Record):
    seed: int
    next_game: int
    end_game: int
    enough_rows: int  # no game is started once a table has this many
    players: int
    deals_only: bool
    repeating: bool  # every game starts as the `repeated_deal` does, in all that the players can see
    repeated_deal: int
    player_rows: int  # filled so far
    round_rows: int
    moves_made: int  # in all, so that another thread can see that the game is alive
    random_deals: int
    seats: Annotated[list[Seat], MAX_PLAYERS]
    trial: Trial
    audit: Audit
    spreads: Spreads
    previous: Annotated[list[float], FEATURES + 1]
    true_position: Annotated[list[float], POSITION]
    contest: Contest
    options: Annotated[list[int], MAX_OPTIONS]
    weights: Annotated[list[float], FEATURES + 1]  # in this position
    evaluation: Evaluation
    legal: Moves
    kinds: Annotated[list[int], MAX_MOVES]  # of those moves
    listings: int  # how often the lists have been consulted
    offered_at: Annotated[list[int], KINDS]  # the last of those times at which each kind was legal
    values: Annotated[list[float], MAX_MOVES]
    other_legal: Moves
    table: Table
    guess: Table
    after: Table
    known: Table
    fork: Table
    blank: Table
