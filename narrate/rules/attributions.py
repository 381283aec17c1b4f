"""Plans the narration of one prediction: the conclusion, the reasons, then the details."""

from explain.cases import AttributionCase
from narrate.rules import details
from narrate.rules.forces import Forces
from narrate.rules.prediction import prediction
from narrate.rules.reasons import reasons
from narrate.rules.voice import Plan, Point, Voice
from narrate.rules.wishes import Wishes

CAVEAT = ["This describes how the model decided, not what causes the outcome in the world."]


def plan_attributions(case: AttributionCase, voice: Voice, wishes: Wishes) -> Plan:
    forces = Forces(case, voice)
    detailed = voice.length == "detailed"
    opening = [prediction(case, voice, every_class="probabilities" in wishes.topics)]
    body = list(reasons(forces, voice))
    for feature in forces.leading:
        body += details.phrases(feature, forces, voice)
    if not detailed and ("baseline" in wishes.topics or _baseline_decides(forces)):
        body += details.baseline(forces, voice)

    asked = _asked(forces, voice, wishes)
    closing: list[Point] = []
    if detailed:
        closing += [*details.related(forces, voice), *details.baseline(forces, voice), *details.amounts(forces, voice)]
    if detailed or "sides" in wishes.topics:
        closing += details.tally(forces)
    if (detailed and len(forces.rest) > details.LISTED) or "least" in wishes.topics:
        closing += details.least(forces, voice)

    if voice.length == "brief":
        return [opening + body, asked + closing]
    return [opening, body, asked, [*closing, CAVEAT]] if detailed else [opening, body, asked + closing]


def _baseline_decides(forces: Forces) -> bool:
    """Whether the features, all told, fail to support the prediction, which would otherwise go unexplained."""
    net = sum(abs(feature.attribution) * forces.pull(feature) for feature in forces.ranked)
    return forces.case.predicted_class == forces.case.toward_class and forces.baseline_favours and net <= 0


def _asked(forces: Forces, voice: Voice, wishes: Wishes) -> list[Point]:
    points = list(details.ranking(forces, voice)) if "ranking" in wishes.topics else []
    points += details.described([f for f in forces.rest if f.name in wishes.features], forces, voice)
    for names in wishes.comparisons:
        points += details.compared([feature for feature in forces.ranked if feature.name in names], voice)
    for answer, names in wishes.answers:  # where the checker can't judge the answer, its features are described
        described = details.described([feature for feature in forces.ranked if feature.name in names], forces, voice)
        points.append([answer, " ".join(point[0] for point in described) or answer])
    return points
