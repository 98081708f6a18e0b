"""The sizes of the kernel's fixed arrays. Loading refuses data that would not fit."""

MAX_PLAYERS = 6
MAX_CARDS = 1000  # different cards
MAX_CENTER_DECK = 2000
MAX_STARTING_DECK = 100
MAX_BONUS_CARDS = 10  # in one seat's starting deck
MAX_ROW = 12
MAX_SUPPLY_PILES = 12
MAX_SLOTS = MAX_ROW + 1 + MAX_SUPPLY_PILES  # an effect can add one slot to the row
MAX_TREASURE = 400  # in the center deck
MAX_ASIDE = 120  # soul gems, and events
MAX_DREAMS = 60  # cards of the dream deck, as bits of a mask
MAX_CHAMPIONS = 24
MAX_TEMPLES = 12
MAX_FACTIONS = 8  # so that a set of traits fits one word
MAX_COUNTERS = 12  # different names, of counters and of a designer's own resources
MAX_COST = 99
LARGEST_GAIN = 1 << 20  # doubling stops here, so that no sum overflows
MAX_STEPS = 16000  # of all effects together, as are the next four
MAX_SELECTORS = 2000
MAX_TESTS = 2000
MAX_ABILITIES = 2000
MAX_NAMES = 4000
MAX_PRIORITIES = 3000  # entries in a priority file
MAX_TURNS = 1000  # the highest that the two caps can be set
MAX_ACTIONS = 1000

# A game that reaches one of these is capped.
MAX_OWNED = 500
MAX_IN_FORCE = 62  # abilities of one player's constructs and trophies, as bits of a mask
MAX_FRAMES = 128
MAX_CREDITS = 32
MAX_SHELF = 100  # one player's trophies, and likewise the cards under their cards and the counters on them
MAX_FATES = 64  # waiting to resolve
MAX_EXTRAS = 700  # journal entries in one turn beyond the two that any action may leave

MAX_GIFT = 2  # cards that an experiment adds to a game
MAX_ADDED = MAX_GIFT + MAX_PLAYERS * MAX_BONUS_CARDS  # which may end in the void, like the center deck's own
MAX_PILE = MAX_OWNED + MAX_ASIDE
MAX_OPTIONS = 2 * (MAX_PILE + MAX_SLOTS + 1)  # cards are counted in the room after a decision's own

# An action leaves at most two deeds. Playing a whole hand counts each card, and is checked only afterwards.
MAX_DEEDS = 2 * (MAX_ACTIONS + 1) + MAX_PILE + MAX_EXTRAS
MAX_DETAILS = 1000  # traced in one turn; the readable log says when it left some out
JOURNAL_SIZE = MAX_DEEDS + MAX_DETAILS
