"""The step for attributes: the book's quick builds, or point buy."""

from collections import Counter
from typing import Any

from everyroll.analysis.tables import challenge_table
from everyroll.catalog.articles import topics
from everyroll.games.open_legend.advancement import unlocks
from everyroll.games.open_legend.attributes import ATTRIBUTES, QUICK_BUILDS, highest_score
from everyroll.games.open_legend.budgets import ATTRIBUTE_POINTS
from everyroll.web.builder.subject import Picks, Subject

POINT_BUY = "Point buy"
SHOWN_RATING = 15


def values(subject: Subject, picks: Picks) -> dict[str, Any]:
    sheet = subject.sheet
    scores = Counter(sheet.character.attributes.values())
    # A quick build spends exactly a new hero's points.
    fits = [name for name, array in QUICK_BUILDS.items() if not scores - Counter(array)]
    is_new = (
        sheet.attribute_points.total.total == ATTRIBUTE_POINTS and sheet.attribute_points.left > 0
    )
    method = picks.method or (fits[0] if fits and is_new else POINT_BUY)
    (chances,) = challenge_table([0], [SHOWN_RATING])
    about = topics("open-legend", subject.now.rules.open_legend.title)
    return {
        "methods": [*QUICK_BUILDS, POINT_BUY],
        "method": method if method in QUICK_BUILDS else POINT_BUY,
        "array": QUICK_BUILDS.get(method),
        "unplaced": list((Counter(QUICK_BUILDS.get(method, ())) - scores).elements()),
        "chances": chances[:, 0].tolist(),
        "rating": SHOWN_RATING,
        "about": {topic.name: topic.summary for topic in about if topic.kind == "Attribute"},
        "unlocks": {name: unlocks(name, subject.catalog) for name in ATTRIBUTES},
        "highest_score": highest_score(sheet.level),
    }
