"""The sizes of the kernel's fixed arrays. Loading refuses data that would not fit."""

MAX_REGIONS = 62  # regions and cards are bits of a mask
MAX_CARDS = 62  # different resources and spells together
LANES = 64  # for either, padded to the width of vector instructions
MAX_DECK = 500
MAX_STACK = 15  # an army counts its units in four bits
MAX_EVENTS = 62
MAX_STEPS = 4000  # of all effects together
MAX_TESTS = 5000
MAX_FACES = 20
MAX_DICE = 10
MAX_GIANTSLAYERS = 6
MAX_ROUNDS = 500
MAX_BONUS = 99
MAX_AMOUNT = 999  # of an action, however much it is multiplied
JOURNAL_SIZE = 1024  # a turn that fills it is capped
