"""What each number of a study means, and what it does not."""

COMMON = [
    (
        "Win rate",
        "The share of games won, with a shared win counted as its share. A signed figure is a difference between two "
        "such chances: from 50% to 53% is +3%.",
        "It says nothing of the margin.",
    ),
    (
        "Interval",
        "Where the figure would lie after endless games, with 95% confidence.",
        "It does not cover the bots' mistakes, or wrong data.",
    ),
    (
        "Verdict",
        "Given only if the whole interval lies inside the tolerance or outside it, after widening it for the number "
        "of things judged.",
        "Undecided is not fair. A figure that is right at the tolerance may never be decided.",
    ),
    (
        "Robust",
        "Under every bot tried, the estimate gives the same finding, and its interval misses that by no more than one "
        "tolerance, after widening it for the number of such findings. For how games unfold, it stays within 5% of "
        "games or 15% of the figure. A game with stand-ins must also show it in nine draws of them in ten.",
        "The bots are related, and none is an expert. People may still differ.",
    ),
    (
        "Effect of a change",
        "Measured with all the changes made, on deals that had no part in choosing them.",
        "The bots are not retrained for the changes. evenhand study --adapt does that.",
    ),
    (
        "Lead and comeback",
        "From the score at the end of each round. A tie changes no lead.",
        "A player who is behind in score may be ahead in strength.",
    ),
    (
        "Skill",
        "What is left of a fair share to a player who makes some choices at random.",
        "A random choice is worse than most human mistakes. It does not say how far an expert would lead.",
    ),
]

OF_CARDS = ("Win rate", "Interval", "Robust", "Value", "Fair cost", "Owners win")

ASCENSION = [
    (
        "Value",
        "The game is forked as a player is about to spend, and in one branch they get a further copy for free, or "
        "the monster's reward. The value is what that adds to their chance of a win, or to their lead in honor.",
        "It leaves out the price. Nobody could afford a dear card on the first turn, and a chance cannot pass 100%, "
        "so the strongest cards look alike in win chance; read their honor.",
    ),
    (
        "Fair cost",
        "A curve gives what each cost usually buys at each stage, in honor. A card counts where it beats that curve, "
        "since nobody has to take it where it does not, at the moments when its cost can be paid. At its fair cost it "
        "gains as much in that way as a typical card. The interval covers three shapes of curve.",
        "The curve describes other cards, and is no law. Beyond their costs it is a guess. A card whose own effect "
        "changes its price gets no verdict.",
    ),
    (
        "At its price",
        "What a player loses in a game by never taking the card, while the others may. For its takers divides that "
        "among the players who would have taken it.",
        "It grows with the number of copies, and the bot is not retrained to do without.",
    ),
    (
        "Owners win",
        "The observed win rate of players who end with the card, or who defeated the monster.",
        "It is not causal. It flatters a card that only the leader can afford, and hides one that everybody takes.",
    ),
    (
        "Synergy",
        "The honor that two early gifts bring together, less what each brings alone. Every pair is tried, and the "
        "best ten are measured on fresh deals.",
        "It does not say how often a player gets both, and the search may miss a weak one.",
    ),
    (
        "Factions",
        "Committing: each bot is forbidden all factions but one, and they play each other. Doing without: one "
        "player shuns a faction. Both are judged against the mean of them all.",
        "Few players commit so hard. The dominant faction of a final deck is observed, not causal.",
    ),
    (
        "Best mix",
        "The mixture of the listed strategies that none of them beats. One dominates if it is above the tolerance "
        "against each of the others.",
        "It knows no strategy that is not listed.",
    ),
    (
        "Effect of an event",
        "Where there are events: the same deals with that event current from the start and no other, and with none.",
        "It is the most that an event can do: a real game has it for a part of the time. The bots are not retrained.",
    ),
]

GIANTS = [
    (
        "From its seat",
        "A race's win rate, less its win rate when the turn order is drawn for each game.",
        "The bots were trained in the fixed order.",
    ),
    (
        "Worth of a part",
        "What the race loses when that part does nothing, or when a standard die replaces its own.",
        "Parts do not add up: a command may be the only way to a story goal or an event. The bots are not retrained.",
    ),
    (
        "Harm",
        "What a race gains when a rival holds back its Attack until the last round, beyond its share of the wins "
        "that the rival gives up.",
        "It is relative, so a rival that hurts all alike shows 0. The rival still raids, trades and takes up room.",
    ),
    (
        "Value of a card",
        "What a further copy at the start adds for the average race, in games where most races get such a gift.",
        "A card may be worth more to one race, or later on.",
    ),
    (
        "Across the draws",
        "Each stand-in that has a range is drawn evenly from it, rule readings included. A finding holds if "
        "clearly over nine draws in ten show it.",
        "The ranges are guesses too. The map, the regions and Runes of events, and the kinds of effect are never "
        "varied, and the bots are not retrained, so the real game may lie outside.",
    ),
    (
        "Effect of an unknown",
        "How the race that it moves most fares at the top of its range, against the bottom, over all the other "
        "unknowns. It is found on one set of draws and measured on another.",
        "It misses a value that matters only together with another, or only in the middle of its range.",
    ),
]
