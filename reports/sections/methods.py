"""What each number of a study means, and what it does not."""

Method = tuple[str, str, str]  # a number, what it means, and what it does not

EFFECT = (
    "Effect of a change",
    "Measured with all the changes made, on deals that had no part in choosing them.",
    "The bots are not retrained for the changes. evenhand study --adapt does that.",
)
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
        "games or 15% of the figure.",
        "The bots are related, and none is an expert. People may still differ.",
    ),
    EFFECT,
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
