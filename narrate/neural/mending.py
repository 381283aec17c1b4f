"""Second chances for a sentence that is not proved. A small model often errs by one word, or in its afterthought."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from explain.cases import Case
from narrate.neural.sentences import Veiled

# Each says less than what it replaces, or the same in better grammar.
_SOFTER = {
    r"\bvery (?=high|low|small|good|strong|effective|confident)": "",
    r"\bvery certain\b": "confident",
    r"(?<!\bnot )\b(moderately|somewhat) (?=high|low|small|good)|(?<!\ba )\b(moderately|somewhat) (?=effective)": "",
    r"\bonly (?=(about )?(an? )?[\d.]+%)": "",
    r" \(?than (expected|anticipated)\)?|\b(minority|majority) (?=class|label)| enough\b": "",
    r"\b(?:(?:slightly|somewhat|very|quite) )?(low|high)er\b(?!.*\b(than|compared)\b)": r"\1",
    r"\b(has|have) (?:a )?(?:\w+ )?high(?:er)? false[- ]positive rate\b": r"\1 many false positives",
    r"\b(for|of) (several|multiple|a number of) ": r"\1 the ",
    r"\b(are|were) the (other |remaining )?(?=(positive |negative )?(input )?(features|variables)\b)": r"\1 among the ",
    r"\bare the (?=least )": "are among the ",
    r"\bresulting in\b": "for",
    r"(?<=scores )(indicate|show|suggest)s\b": r"\1",
    r"^Other (?=positive|negative)": "The ",
    r"^(The (?:positive |negative )?(?:input )?(?:features|variables) (?:(?!\bare\b)[^,])*)are\b": r"\1include",
    r"\b(zero|no) (?=impact|influence|effect)": "very little ",
    r"\bnotable (?=irrelevant)|\bperfectly (?=balanced)|(?<=majority of the )influential ": "",
    r"\ban? (?=(\w+ )?[\w-]+(, [\w-]+)*,? and [\w-]+ scores\b)": "",
}
_GRADE = re.compile(r"\b(?:(?:very|moderately|fairly|quite|relatively) )?(?:high|moderate to high|moderate|low)\b(?!-)")
_JOINT = re.compile(
    r";| as (a|such|there|shown|indicated)\b"
    r"|,? (and )?(since|because|hence|therefore|thus|while|whereas|as it|as the)\b"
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


_MENDS: tuple[Callable[[str], str], ...] = (
    _softened,
    _shortened,
    _shortened,
    *(partial(_regraded, grade) for grade in ("high", "moderately high", "moderate", "low")),
)


def mended(case: Case, sentence: str) -> Iterator[str]:
    """The sentence after each mend in turn, each made to what the one before left. Names are never changed."""
    veiled = Veiled(case, sentence)
    text = veiled.text
    for mend in _MENDS:
        yield veiled.unveil(text := mend(text))
