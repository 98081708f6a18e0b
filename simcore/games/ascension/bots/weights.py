"""The weights of an Ascension policy, and its styles. Worth is measured in honor at the end of the game."""

from collections.abc import Sequence

from simcore.games.ascension.bots.appraising.worths import Profile
from simcore.games.ascension.data.boxes import SOLO, TEAM
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Tag, Zone
from simcore.games.ascension.rules.instructions import Tally, Tenure, Timing
from simcore.policies import Style, Weight

# Prices are never below 0, and no range makes a benefit a cost, so that a strictly better card is not valued lower.
BASE_WEIGHTS = {
    "rune_early": Weight(0.3, 2.5, "a rune, with the honor pool full"),
    "rune_middle": Weight(-0.3, 0.8, "what it gains halfway, beyond the straight line"),
    "rune_late": Weight(0.2, 1.2, "a rune, with the pool empty"),
    "power_early": Weight(0.3, 2.5, "a point of power, with the pool full"),
    "power_middle": Weight(-0.3, 0.8, "what it gains halfway, beyond the straight line"),
    "power_late": Weight(0.3, 1.8, "a point of power, with the pool empty"),
    "honor_early": Weight(-0.5, 1, "what honor from a full pool adds, for leaving less to the others"),
    "honor_late": Weight(-0.5, 1, "the same, from a pool that is nearly empty"),
    "printed_early": Weight(0, 1.2, "printed honor, with the pool full"),
    "bundles": Weight(1, 1, "1 to plan bundles, and to weigh rewards and the end; 0 to buy card by card"),
    "spare_rune": Weight(0, 0.7, "the least that a purchase should bring for each rune"),
    "spare_power": Weight(0, 0.7, "the least that a defeat should bring for each point of power"),
    "turns_per_honor": Weight(0.2, 0.9, "turns left, for each point of the pool per player"),
    "even_pace": Weight(0, 1.3, "how much of that pace holds as the pool empties"),
    "pace": Weight(-0.03, 0.12, "the share by which each point of power in an average hand shortens the game"),
    "pace_runes": Weight(-0.03, 0.08, "the same for each rune"),
    "pace_turns": Weight(-0.02, 0.08, "the same for each of its first turns"),
    "shuffle_wait": Weight(-1, 4, "pool per player that a new card loses for each hand left before the shuffle"),
    "last_word": Weight(-2, 4, "pool per player that the first seat has more ahead of it than the average"),
    "hero_delay": Weight(0, 1.3, "passes through the deck before a new hero starts to work"),
    "construct_delay": Weight(0, 1.8, "the same for a construct"),
    "construct_life": Weight(0.5, 1.8, "what a construct's remaining turns count for"),
    "bought_card": Weight(0.8, 3.5, "what the average bought card gives when it is played"),
    "bought_early": Weight(-0.7, 2, "what it gives more with the pool full"),
    "starter_drag": Weight(0, 1.5, "how far starting cards pull the deck's average below that"),
    "dilution": Weight(0.4, 1.4, "the average cards that a new card displaces each time it is drawn"),
    "punch": Weight(0, 1, "what a hero gains for each point by which it beats the average card"),
    "thinning": Weight(0, 2.5, "the share of a banished starter's benefit that a banishing effect is credited with"),
    "enough_starters": Weight(1, 12, "the number of starters at which one is always at hand"),
    "banisher": Weight(0, 3, "a card that banishes its owner's cards, while there are starters to banish"),
    "forced_banish": Weight(0, 1.5, "the cost, at each play, of having to banish"),
    "banish_bias": Weight(-1, 1.5, "banishing a card of its own, beyond being rid of it"),
    "banish_unplayed": Weight(0, 1.5, "the share of a card's play that is lost by banishing it from hand"),
    "prospects": Weight(0, 3, "cards of any one kind and faction that it counts on, beside those owned"),
    "hero_presence": Weight(0.05, 0.6, "for each such hero owned, the chance that one has been played in a turn"),
    "construct_presence": Weight(0.1, 1.2, "for each such construct, the chance that it is in play"),
    "construct_traffic": Weight(0.02, 0.5, "and the chance that one is played or acquired in a turn"),
    "feeding_hero": Weight(0, 1, "a hero's play, for each card owned that counts it or waits for it"),
    "feeding_construct": Weight(0, 0.6, "a construct's turn, for each card owned that counts it or waits for it"),
    "rune_for_monsters": Weight(-0.2, 0.06, "what a rune gains for each monster in the row above the usual"),
    "rune_for_prizes": Weight(-0.01, 0.04, "for each honor's worth of row cards that its average hand cannot buy"),
    "rune_for_own": Weight(-0.12, 0.12, "for each rune in its average hand above the usual"),
    "rune_for_rival": Weight(-0.12, 0.12, "for each rune in the next player's"),
    "power_for_monsters": Weight(-0.06, 0.3, "what power gains for each monster in the row above the usual"),
    "power_for_prizes": Weight(-0.02, 0.04, "for each honor's worth of monsters that its average hand cannot defeat"),
    "power_for_own": Weight(-0.12, 0.12, "for each point of power in its average hand above the usual"),
    "power_for_rival": Weight(-0.12, 0.12, "for each point of power in the next player's"),
    "draw_for_monsters": Weight(-0.1, 0.1, "what its average card gains for each monster in the row above the usual"),
    "draw_for_runes": Weight(-0.1, 0.3, "for each rune in its average hand above the usual"),
    "draw_for_power": Weight(-0.1, 0.3, "for each point of power in its average hand above the usual"),
    "defeat_chance": Weight(0.1, 1, "the chance of a defeat in the center row in a turn"),
    "condition_chance": Weight(0.1, 1, "the chance of a condition that the deck does not settle"),
    "free_card": Weight(0.3, 1.6, "a free acquisition, as a share of its cost limit"),
    "free_defeat": Weight(0.4, 1.8, "a free defeat, as a share of that"),
    "free_limit": Weight(4, 10, "the highest cost limit that counts"),
    "restricted": Weight(0, 0.9, "runes or power for certain cards only, as a share of unrestricted ones"),
    "discount": Weight(0, 3, "a discount, as a share of that"),
    "choice": Weight(1, 2, "a choice, as a multiple of its best branch"),
    "bargain": Weight(0, 3, "an ability with a price, as a multiple of what it usually nets"),
    "reward_funds": Weight(0.2, 1.6, "runes or power from a monster, as a share of those from a hero"),
    "reward_draw": Weight(0.2, 1.6, "the same for a draw"),
    "reward_thinning": Weight(0.2, 3, "the same for a banish"),
    "runes_now": Weight(0, 1.3, "how far it judges a monster's runes by what they would buy just now"),
    "free_now": Weight(0, 1.3, "how far it judges a monster's free card by what the row holds"),
    "wrecking": Weight(0, 1.5, "the share that it gains of what a monster would destroy of opponents' constructs"),
    "worst_card": Weight(0, 1, "the worst card of a hand, in average cards"),
    "copy": Weight(0.5, 2, "a copy of the best card played, in average cards"),
    "top_of_deck": Weight(0, 1.5, "a card put on top of the deck, in average cards"),
    "into_play": Weight(0, 1.5, "a construct moved into play as it is acquired, in average cards"),
    "extra_turn": Weight(1.5, 8, "a whole turn, in average cards"),
    "extra_turn_pool": Weight(0, 1, "the share of the pool at which it takes an extra turn that it has in store"),
    "construct_lost": Weight(0, 3, "a construct destroyed"),
    "stolen_card": Weight(0, 6, "a card stolen"),
    "shared_faction": Weight(0, 1, "a turn of cards counting as a further faction"),
    "rivalry": Weight(0, 1.5, "how much of an opponent's loss counts as its own gain"),
    "row_banish": Weight(0, 1, "a banish from the center row"),
    "deny_above": Weight(0, 7, "the worth above which a center row card is one to keep from the next player"),
    "denial": Weight(0, 1, "the share of the rest that it gains by taking such a card within their reach"),
    "banish_aim": Weight(0, 1, "how much it minds their reach when it banishes from the row"),
    "digging": Weight(0, 5, "a banish from the row while it has funds for the card that follows"),
    "row_card": Weight(-0.9, 1, "acquiring from the row rather than the supply, which turns up a new card"),
    "row_monster": Weight(-0.9, 1, "the same for a defeat"),
    "press_lead": Weight(-0.3, 0.8, "what a monster's honor gains when it is clearly ahead, and loses when behind"),
    "press_economy": Weight(-0.1, 0.2, "what it gains for each rune by which the next player's hand is richer"),
    "end_early_by": Weight(-25, 5, "the expected lead below which a seat before the last leaves the pool's last honor"),
}
# The weights for each mechanic that a game may lack.
MECHANICS = {
    "energy": {
        "energy": Weight(0, 1.5, "a point of energy, before any card needs it"),
        "feeding_energy": Weight(0, 0.6, "what it gains for each card owned that does"),
        "energy_presence": Weight(0.1, 0.9, "the chance that a point of energy in the deck comes up in a turn"),
        "energy_prospects": Weight(0, 8, "points of energy that it counts on, beside those owned"),
    },
    "treasure": {
        "treasure": Weight(0, 2, "a treasure under a card, as a share of its worth in the deck"),
        "treasure_bias": Weight(0, 1, "what each such treasure adds to that"),
    },
    "transform": {"transform": Weight(0.5, 4, "a play that transforms, in plays of the new form")},
    "soul_gem": {"soul_gem": Weight(0.4, 2.5, "a soul gem, in average cards")},
    "trophy": {
        "trophy": Weight(0.2, 2.5, "a trophy, as a share of what spending it gives"),
        "ongoing": Weight(0.1, 2, "an ongoing trophy's turn, as a share of a construct's"),
        "patience": Weight(0, 1.3, "the share of its usual worth below which a trophy is kept for a later turn"),
    },
    "event": {
        "event_trophy": Weight(0, 2, "a trophy that has the current event's effect, as a share of that"),
        "event_chance": Weight(0, 0.7, "the chance that the current event is of a given faction"),
    },
    "later": {
        "unite": Weight(0.5, 3, "a Unite, as a multiple of a bonus that looks only backwards"),
        "later": Weight(0.2, 2, "an ability for the rest of the turn, as a share of a construct's turn"),
        "rule": Weight(0, 3, "a turn of lower prices, doubled honor or tamed monsters"),
    },
    "recycling": {
        "from_void": Weight(0, 3, "a chance to pay for a card in the void"),
        "recycling": Weight(0, 3, "a card's return from the discard pile, in average cards"),
        "replay": Weight(0, 2, "a construct returned to hand, as a share of its turn"),
        "wear": Weight(0, 4, "giving up a construct of its own, beyond the turns that it loses"),
    },
    "growth": {
        "growth": Weight(0, 1.2, "a construct that transforms, as a share of its new form"),
        "growth_in_hand": Weight(
            0, 1.3, "the share that a hero which transforms in hand has of what its new form adds"
        ),
    },
    "exchange": {
        "exchange": Weight(0, 3, "a turn in which one resource pays for another"),
        "mixed_cost": Weight(-3, 3, "a card with a dual or mixed cost, beyond what its two parts would buy"),
    },
    "rally": {"rally": Weight(0, 4, "a Rally")},
    "champion": {
        "reputation_early": Weight(
            0, 5, "a point of reputation early in the game, before the champion's hero has come"
        ),
        "reputation": Weight(0, 4, "the same, after that"),
        "rallying": Weight(0, 4, "a card of the champion's faction, once each of them rallies"),
    },
    "dream": {
        "insight": Weight(0, 1.2, "a point of insight gained, in average cards"),
        "insight_kept": Weight(0, 2.5, "the least that spending one should bring early in the game"),
        "dream_wait": Weight(0, 4, "what a dream loses for each point of insight that has yet to be saved for it"),
        "dream": Weight(0, 3, "a further card in the dreamscape"),
        "vision": Weight(0.4, 2.5, "a vision, as a share of a hero's play"),
        "doubling": Weight(0, 4, "a turn of doubled honor from all but monsters"),
    },
    "sky": {"sky_chance": Weight(0.1, 0.9, "the chance of day, and likewise of night")},
    "shared_use": {"shared_use": Weight(0.3, 1.5, "each of two ways to use an ability once, as a share of it alone")},
    "empower": {"empower": Weight(0, 2.5, "a banish as a card is acquired, as a share of one by a hero")},
    "infest": {"infest": Weight(0, 3, "a monster put in an opponent's deck")},
    "temple": {
        "keystone": Weight(0, 6, "a keystone"),
        "shuffle": Weight(-0.5, 1, "shuffling the discard pile into the deck"),
    },
    TEAM: {"partner_bias": Weight(-4, 2, "buying for the partner, beyond what the card gains in their deck")},
    SOLO: {"deny_samael": Weight(0, 1.5, "the share that it counts of the honor that it keeps from Samael")},
}
WEIGHTS = BASE_WEIGHTS | {name: weight for weights in MECHANICS.values() for name, weight in weights.items()}

STYLES = {
    "economy": Style("it acquires no hero that gives more power than runes"),
    "thin": Style(
        "it values a card that banishes at least 6 honor higher, and a banish at least 1, while it has starters",
        {"banisher": (6, 12), "banish_bias": (1, 3), "enough_starters": (1, 4)},
    ),
}


def styles(data: Data) -> dict[str, Style]:
    loyal = "it acquires no card of a faction other than {}"
    return {faction: Style(loyal.format(faction.title())) for faction in data.vocabulary.factions} | STYLES


def is_loyal(style: str) -> bool:
    return style not in (*STYLES, "heuristic", "priority", "random")


def suits(style: str, data: Data) -> bool:
    """Whether the game has the cards that a style is about."""
    if style == "thin":
        clauses = (clause for card in data.cards if card.copies for clause in s.clauses_of(card.tree))
        return any(isinstance(each, s.Move) and each.destination == Zone.VOID for each in clauses)
    return not is_loyal(style) or style in data.factions


def shuns(style: str, card: Card, profile: Profile) -> bool:
    """Whether a style forbids acquiring a card."""
    if card.kind == "monster":
        return False
    if style == "economy":
        each_time = profile.steady + profile.linked
        return card.kind == "hero" and each_time.power > each_time.runes
    return is_loyal(style) and not {style, "none"} & set(card.factions)


def idle_weights(data: Data) -> set[str]:
    """The weights of the mechanics that the game lacks."""
    present = mechanics_of(data.cards) | {data.mode}
    return {name for key, weights in MECHANICS.items() if key not in present for name in weights}


def mechanics_of(cards: Sequence[Card]) -> set[str]:
    """The keys of MECHANICS that some cards have a use for."""
    trees = [card.tree for card in cards]
    clauses = [clause for tree in trees for clause in s.clauses_of(tree)]
    abilities = [ability for tree in trees for ability in tree.abilities]
    selectors = [selector for tree in trees for selector in s.selectors(tree)]
    present = {name for card in cards for name in (card.kind, card.pile)}
    present |= {type(clause).__name__.lower() for clause in clauses}
    granted = [ability for tree in trees for ability in s.abilities_of(tree)]
    found = {
        "growth": any(each.timing == Timing.FORCED and not each.energize for each in abilities),
        "exchange": any(tree.power_cost for tree in trees) or any(each.exchange for each in granted),
        "sky": any(each.tally in (Tally.DAY, Tally.NIGHT) for each in selectors),
        "shared_use": any(each.twin for each in abilities),
        "empower": any(Tag.EMPOWER in tree.tags for tree in trees),
        "infest": "send" in present,
        "energy": "energize" in present
        or any(each.energize for each in abilities)
        or any(each.tally == Tally.ENERGY for each in selectors),
        "trophy": any(tree.trophy or tree.has(Tenure.REST_OF_GAME) for tree in trees),
        "later": bool(present & {"later", "unite"}) or any(each.rule and not each.grants for each in abilities),
        "recycling": any(tree.has(Tenure.IN_DISCARD) for tree in trees)
        or any(Zone.VOID in each.zones for each in selectors)
        or any(
            isinstance(clause, s.Move) and clause.cards.zones == s.IN_PLAY and clause.destination == Zone.HAND
            for clause in clauses
        )
        or any(each.sacrifice not in (None, s.MoveThis(Zone.VOID)) for each in abilities),
    }
    return {key for key in MECHANICS if found.get(key, key in present)}
