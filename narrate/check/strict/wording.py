"""Sentences too broken or too tangled to trust the checker's reading of them."""

from collections import Counter

from narrate.check.language.terms import Run
from narrate.check.strict.reading import JUDGED, SIZED, Reading, is_of_scores

_SUBORDINATES = ("REASON", "CONDITION", "EVIDENCE", "REGARDING", "while", "whereas", "although", "despite", "with")
_MUDDLED_PREDICTIONS = (
    "UNKNOWN|here|above|VERDICT , which is",
    "features|variables ..14 are FEATURE END",
    "features|variables ..14 are FEATURE , which",
    "values FEATURE",
    "different degree",
    "similar|same|the_same direction ..3 as the MODEL",
    "similar direction",
    "notable NIL",
    "CLASS_NOUN could? BE the CORRECT CLASS_NOUN",
    "REASON that the true_label|correct_label|true|correct ..6 BE CLASS",  # a prediction is not the truth
    "CLASS AND PERCENTAGE",
    "probabilities ..5 are CLASS",
    "majority of the influential",
    "emphasis",
    "confident|certain|sure that FEATURE",
    "in order of ..2 direction",
    "MODEL PREDICT that the SIGN",
    "FEATURE ..12 with DEGREE? SURE",
    "with_respect_to ..12 with_respect_to",
    "CONTRAST ..24 whereas",
    "FEATURE_NOUN , which ..8 SURE",
)
_MUDDLED_TABLES = (
    "scored|scores|PERCENTAGE :|(? CLASS",
    "CLASS ,? PERCENTAGE",
    "classes :? PERCENTAGE",
    "CLASS or any",
    "DISCRIMINATION the class? labels into",
    "it scored PERCENTAGE AND a|an METRIC",
    "METRIC of the model AND",
    "METRIC METRIC_NOUN? , a METRIC METRIC_NOUN? of",
    "PERCENTAGE , PERCENTAGE ,? AND a|an? METRIC",
    "BE PERCENTAGE AND a|an METRIC METRIC_NOUN? of",
    "it scored PERCENTAGE , METRIC",
    "the scores METRIC",
    "score ..6 ) score",
    "scores indicates|shows|suggests",
    "performance ..24 show that",
    "METRIC ..4 SHOWS that ..4 DEGREE METRIC",  # one score doesn't show another
    "EVIDENCE ..1 METRIC ..10 that ..4 DEGREE? METRIC",
    "performance ..24 BE METRIC ..6 equal",
    "performance ..6 task achieved",
    "PERCENTAGE , METRIC , AND METRIC equal",
    "PERCENTAGE ( METRIC ) , PERCENTAGE ( ..2 METRIC ) END",  # a list without its "and"
    "which is ABOUT? PERCENTAGE",
    "performance ..24 are PERCENTAGE|as",
    "RESPECTIVELY , equal",
    "equal PERCENTAGE",
    "a|an VERY|FAIRLY? DEGREE? METRIC ,|AND ..10 scores",
    "a score of PERCENTAGE ,|AND ..1 PERCENTAGE",
    "METRIC ..4 BE PERCENTAGE , AND? a|an? METRIC METRIC_NOUN? of",  # a list that loses its verb
    "METRIC BE PERCENTAGE AND PERCENTAGE for",
    "with the METRIC ..4 PERCENTAGE AND the METRIC METRIC_NOUN? BE",
    "RIGHT ..10 CLASS as CLASS",
    "trained to ..16 based_on",
    "perfectly|exactly|exact ..1 BALANCED",
    "PERCENTAGE ..8 : a METRIC",
    "was trained ..20 was EVALUATED",
    "i.e. METRIC",
    "we can? ABLE|RIGHT",
    "IMBALANCED ..12 the_two|both",
    "LOW ..14 MOST|different|both|any",  # "unreliable in most cases", "poor at both classes"
    "BALANCED ..4 NOT",
    "tends|tend|tendency",
)
_SAID_ONCE = (("task", "problem"), ("train", "trained"), ("cases",))
_BEYOND_THE_TASK = ("scores", "performance", "RELATIVE", "hence", "as such")
_HEDGES = (
    *("NOT", "CONDITION", "MODAL", "EXPECTED", "BIAS", "LEANS", "EAGER", "WARY", "SEVERAL_OF", "THAN", "MORE", "LESS"),
    *("CAUTION", "DOUBTS", "when", "how", "enough", "especially", "a number of"),
)


def _is_fragment(reading: Reading) -> bool:
    """It has no main verb, as in "Recall of 41%" and "Given that recall is low"."""
    main: Run = reading.sentence
    if main.terms[0].has(*_SUBORDINATES):
        main = main.after(comma, 80) if (comma := main.first(",")) else Run(())
    deeds = (main.beside(model, 1) for model in main.all("MODEL"))
    verbs = main.all("VERB", "PREDICT", "IMPACT", "performs", "performed")
    verbs += [deed for deed in deeds if deed.word.partition(" ")[0].endswith("ed")]
    return all(verb.word.endswith("ing") or verb.has("based") for verb in verbs)


def _grades_in_passing(reading: Reading) -> bool:
    """A word of degree that is in no verified claim."""
    spans = [range(claim.start, claim.end) for claim in reading.claims]
    grades = (term for term in reading.sentence.all("DEGREE") if not term.has("VERY", "FAIRLY"))
    return any(all(term.start not in span for span in spans) for term in grades)


def _trails_off(reading: Reading) -> bool:
    """It goes on with ", which …", ", with …" or ", shifting …", and nothing there is verified."""
    ends = {claim.end for claim in reading.claims}
    tails = (c for c in reading.sentence.clauses[1:] if c.opener.has("RELATIVE", "with") or c.is_participial)
    return any(not tail.group and all(term.end not in ends for term in tail) for tail in tails)


def _repeats_itself(reading: Reading) -> bool:
    sentence = reading.sentence
    once = ("DEGREE", "BOTTOM", "SIGN", "RESPECTIVELY", "CHANCE" if sentence.has("FEATURE") else "SURE")
    said = Counter[object](term.word for term in sentence.all(*once))
    said.update(("size", claim.subjects) for claim, _ in reading.each(*SIZED))
    said.update(claim.kind for claim, _ in reading.each("prediction", "certainty"))
    alone = sentence.has("RESPECTIVELY") and not sentence.find("PERCENTAGE ,|AND ..1 PERCENTAGE", "FEATURE")
    return alone or max(said.values(), default=0) > 1


def _tangles_features(reading: Reading) -> bool:
    """It says more than two things of features, or joins them so that it isn't plain what is said of what."""
    sentence = reading.sentence
    listing = [clause for clause in sentence.clauses if clause.group]
    if (muddled := bool(sentence.find(*_MUDDLED_PREDICTIONS))) or not listing:
        return muddled
    rest = sentence.after(listing[0].group[-1])
    return (
        len(listing) > 2
        or (len(listing) == 2 and any(clause.is_participial for clause in sentence.clauses))
        or (sentence.has("CONTRAST") and reading.makes("probability", "certainty"))
        or len(rest.all("CONTRAST")) > 1
        or rest.has("since", "because", "however", "therefore", "hence")
        or any(
            not clause.has("VERB") and not clause.is_compared and not clause.opener.has("THEN")
            for clause in listing[1:]
        )
        or (sentence.has("THEN") and reading.makes("count"))
    )


def _garbles_a_list(reading: Reading) -> bool:
    """Each metric, class and word of praise stands once, and in a list of scores each metric has its own."""
    sentence = reading.sentence
    praise = (term for term in sentence.all("DEGREE") if not sentence.following(term, "DEGREE").has("METRIC"))
    said = Counter[object](term.word for term in (*sentence.all("METRIC", "RESPECTIVELY"), *praise))
    said.update(term.name for term in sentence.all("CLASS") if not reading.makes("comparison", "rate"))
    said.update({words: len(sentence.all(*words)) for words in _SAID_ONCE})
    listed = sentence.find("BE :? METRIC (|of|equal")  # of the model's performance, and not of the model
    if listed and not sentence.before(listed[0]).has("PERFORMANCE", "METRIC_NOUN", "METRIC"):
        return True
    if (gloss := sentence.find("METRIC ( METRIC )")) and gloss[0].name != gloss[2].name:
        return True
    valued = {name for claim, _ in reading.each("value") for name in claim.subjects}
    unvalued = not reading.makes(*JUDGED, "comparison", "rank", "rate", "balance") and reading.named("METRIC") - valued
    return max(said.values(), default=0) > 1 or bool(unvalued) or (sentence.has("RESPECTIVELY") and len(valued) < 2)


def _tangles_scores(reading: Reading) -> bool:
    """A judgement that is hedged or denied, a comparison with no second score, or the task or data as a reason."""
    sentence, kinds = reading.sentence, {claim.kind for claim in reading.claims}
    if (
        "balance" in kinds
        and not sentence.has("FLATTERS")
        and (not kinds <= {"balance", "count"} or sentence.has("METRIC", "BIAS"))
    ):
        return True
    if kinds <= {"balance", "count"} and not sentence.has("FLATTERS") and sentence.has(*_BEYOND_THE_TASK):
        return True
    if "count" in kinds and sentence.has("hence", "therefore"):
        return True
    if any(len({term.name for term in words.all("METRIC")}) < 2 for _, words in reading.each("comparison")):
        return True
    judges = any(claim.kind == "mistakes" or not is_of_scores(words) for claim, words in reading.each(*JUDGED))
    judges = judges or (reading.makes("level") and not reading.makes("value", "rate"))
    return (judges and sentence.has(*_HEDGES)) or bool(sentence.find(*_MUDDLED_TABLES))


OF_PREDICTIONS = (_is_fragment, _grades_in_passing, _trails_off, _repeats_itself, _tangles_features)
OF_TABLES = (_is_fragment, _grades_in_passing, _garbles_a_list, _tangles_scores)
