"""What the cards of the dream deck give for their insight."""

import numpy as np

from analysis.estimates import NO_DATA
from analysis.ledger import NUMBER, POINTS, RATE
from analysis.studies.ascension.gifts import HONOR, giving
from analysis.studies.inquiry import Inquiry
from analysis.studies.robustness import side_of

STAGE = "mid"
DEALS, PANEL_DEALS = 5_000, 1_200
ENOUGH = 0.2  # honor for a point of insight, for a gap to count under another bot
FROM_CARDS = {"value": POINTS, "at_its_price": POINTS, "pick_rate": RATE}
UNITS = {"honor": NUMBER, "per_insight": NUMBER, "gap": NUMBER, **FROM_CARDS}


def measure(inquiry: Inquiry) -> None:
    """It follows the table of cards. A dream is set against what insight buys over the whole dream deck."""
    lab, cards = inquiry.lab, [row for row in inquiry.ledger.rows("cards", pile="dream") if row["copies"]]
    costs, copies = (np.array([row[name] for row in cards], float) for name in ("cost", "copies"))
    if not costs.any():
        return
    gifts = [[row["name"]] for row in cards]
    honors = [
        lab.measure(giving(lab, inquiry.setup, bot, STAGE, gifts), lab.budget(PANEL_DEALS if at else DEALS))[:, HONOR]
        for at, bot in enumerate(inquiry.bots())
    ]
    rows = []
    for at, (card, cost) in enumerate(zip(cards, costs, strict=True)):
        row = {name: card[name] for name in ("name", "kind", "faction", "cost", "effect", *FROM_CARDS)}
        row |= {"honor": honors[0][at].estimate(), "per_insight": NO_DATA, "gap": NO_DATA, "bots": ""}
        if cost:
            gaps = [(each[at] / cost - each.combined(copies / (copies @ costs))).estimate() for each in honors]
            row |= {"per_insight": (honors[0][at] / cost).estimate(), "gap": gaps[0]}
            row["bots"] = inquiry.check(("dreams", card["name"]), NUMBER, side_of(gaps[0], 0, ENOUGH), gaps, len(cards))
        rows.append(row)
    inquiry.ledger.add("dreams", ["name"], UNITS, rows)
