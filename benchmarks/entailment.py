"""The checker's peer: an entailment model, which reads the case as a premise and each sentence as a hypothesis."""

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from explain.cases import AttributionCase, Case
from narrate.check import sentences
from narrate.formats import METRIC_TITLES

MODEL = "facebook/bart-large-mnli"


class Entailment:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()

    @torch.inference_mode()
    def contradiction(self, case: Case, text: str) -> float:
        """The highest probability of contradiction among the text's sentences."""
        hypotheses = [text[start:end] for start, end in sentences(text)]
        pairs = self.tokenizer([premise(case)] * len(hypotheses), hypotheses, padding=True, return_tensors="pt")
        chances = self.model(**pairs).logits.softmax(dim=-1)  # (sentences, labels)
        return chances[:, self.model.config.label2id["contradiction"]].max().item()


def premise(case: Case) -> str:
    """The case in plain sentences, with the directions and ranks worked out for the model."""
    if not isinstance(case, AttributionCase):
        shares = [
            f"{share:.0%} of cases are {name}."
            for name, share in zip(case.classes, case.class_shares or (), strict=False)
        ]
        balance = [] if case.is_balanced is None else [f"The classes are {'' if case.is_balanced else 'im'}balanced."]
        scores = [
            f"The {METRIC_TITLES[m.name]} is {m.value:.1%}{f', which is {m.rating}' if m.rating else ''}."
            for m in case.metrics
        ]
        return " ".join([f"The classes are {', '.join(case.classes)}.", *shares, *balance, *scores])
    facts = [f"The model predicts {case.predicted_class}."]
    facts += [f"The probability of {name} is {chance:.0%}." for name, chance in case.probabilities.items()]
    for rank, feature in enumerate(case.ranked(), start=1):
        value = "" if feature.value is None else f" is {feature.value},"
        way = "supports" if feature.direction > 0 else "opposes"
        facts.append(
            f"{feature.shown_name}{value} ranks {rank}, and {way} {case.toward_class} ({feature.attribution:+g})."
        )
    return " ".join(facts)
