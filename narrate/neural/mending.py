"""Second chances for a sentence that is not proved. A small model often errs by one word, or in its afterthought."""

import re
from collections.abc import Callable
from functools import partial

# Each says less than what it replaces.
_SOFTER = {
    r"\bvery (?=high|low|small|good|strong|effective|confident)": "",
    r"\bvery certain\b": "confident",
    r"(?<!\bnot )\b(moderately|somewhat) (?=high|low|small|good)|(?<!\ba )\b(moderately|somewhat) (?=effective)": "",
    r"\bonly (?=(about )?(an? )?[\d.]+%)": "",
    r" \(?than (expected|anticipated)\)?|\b(minority|majority) (?=class|label)| enough\b": "",
    r"\b(?:(?:slightly|somewhat|very|quite) )?(low|high)er\b(?!.*\b(than|compared)\b)": r"\1",
    r"\b(has|have) (?:a )?(?:\w+ )?high(?:er)? false[- ]positive rate\b": r"\1 many false positives",
    r"\b(for|of) (several|multiple|a number of) ": r"\1 the ",
    r"\b(are|were) (?=the (positive|negative) )": r"\1 among ",
    r"^(The (?:positive|negative) \w+ (?:(?!\bare\b)[^,])*)are\b": r"\1include",
}
_GRADE = re.compile(r"\b(?:(?:very|moderately|fairly|quite|relatively) )?(?:high|moderate to high|moderate|low)\b(?!-)")
_JOINT = re.compile(
    r";| as (a|such|there)\b|,? (and )?(since|because|hence|therefore|thus|while|whereas|as it|as the)\b"
    r"|, (which|with|especially|but|so|however|based on|all of which|[a-z]+ing)\b|,? and (will|can|is|has|the|should)\b"
)


def _softened(sentence: str) -> str:
    for words, softer in _SOFTER.items():
        sentence = re.sub(words, softer, sentence)
    return sentence


def _regraded(grade: str, sentence: str) -> str:
    """With another word in place of its only "high", "moderate" or "low"."""
    regraded, times = _GRADE.subn(grade, sentence)
    return regraded if times == 1 else sentence


def _shortened(sentence: str) -> str:
    """Without its last clause."""
    joints = [joint.start() for joint in _JOINT.finditer(sentence)]
    return f"{sentence[: joints[-1]]}." if joints else sentence


# In turn, each on what the one before left, until the sentence is proved.
MENDS: tuple[Callable[[str], str], ...] = (
    _softened,
    _shortened,
    _shortened,
    *(partial(_regraded, grade) for grade in ("high", "moderately high", "moderate", "low")),
)
