from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from saywhy.cli.terminal import JsonOption, note, print_json, say

_TITLES = {
    "bleu": "BLEU",
    "meteor": "METEOR",
    "parent": "PARENT",
    "bleurt": "BLEURT",
    "from_model": "Full drafts from the model, %",
    "coverage": "Coverage, %",
    "delivered": "As delivered",
    "before_checking": "Before checking",
    "not_in_train": "Cases that are not in train",
    "wrong": "Wrong sentences, %",
    "unjudged": "Unjudged sentences, %",
    "by_kind": "By kind, %",
    "exact_match": "Exact match, %",
    "words": "Words in a draft",
    "distinct_2": "Distinct word pairs, %",
    "distinct_3": "Distinct word triples, %",
}


def score(
    dataset: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `saywhy dataset` wrote.")],
    narrator: Annotated[Path | None, typer.Option(help="A trained narrator.", show_default="the rule narrator")] = None,
    split: Annotated[str, typer.Option(help="Choose on validation, and score test once.")] = "test",
    template: Annotated[bool, typer.Option("--template", help="Score the thesis's fixed template.")] = False,
    bleurt: Annotated[str | None, typer.Option(help="Also give BLEURT, from this checkpoint.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Score a narrator's drafts against what people wrote, and against the numbers."""
    from saywhy.api import narrators

    scores = narrators.score(dataset, narrator, split=split, template=template, bleurt=bleurt)
    for text in scores["notes"]:
        note(text)
    if as_json:
        print_json([scores])
    elif scores["records"]:
        name, split, records, _ = (scores.pop(key) for key in ("narrator", "split", "records", "notes"))
        say(f"{name} on {records:,} {split} records, with 95% intervals\n")
        say("\n".join(_lines(scores)))


def _lines(scores: dict[str, Any], indent: str = "") -> Iterator[str]:
    """Single scores first, then each group under its title."""
    for key, value in sorted(scores.items(), key=lambda item: isinstance(item[1], dict) and "score" not in item[1]):
        title = indent + _TITLES.get(key, key.replace("_", " ").capitalize())
        if not isinstance(value, dict):
            yield f"{title:32}{value:6g}"
        elif "score" in value:
            interval = f"{value['low']:.1f} to {value['high']:.1f}"
            yield f"{title:32}{value['score']:6.1f}  {interval:16}{'' if indent else value['signature']}".rstrip()
        elif value:
            yield title
            yield from _lines(value, indent + "  ")
