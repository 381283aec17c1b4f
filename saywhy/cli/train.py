from pathlib import Path
from typing import Annotated

import typer

from saywhy.cli.terminal import JsonOption, SeedOption, note, print_json, say


def train(
    dataset: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `saywhy dataset` wrote.")],
    out: Annotated[Path, typer.Option(help="The new narrator's folder.")],
    base: Annotated[
        str | None, typer.Option(help="A T5 or BART, by name or folder.", show_default="google-t5/t5-small")
    ] = None,
    recipe: Annotated[str, typer.Option(help="default, or paper for the thesis's own method.")] = "default",
    mpu: Annotated[bool, typer.Option(help="Read metric tables through the metrics processing unit too.")] = True,
    minutes: Annotated[float | None, typer.Option(help="Stop after this long.")] = None,
    steps: Annotated[int | None, typer.Option(help="Stop after this many batches.")] = None,
    epochs: Annotated[float | None, typer.Option(help="Stop after this many passes over the train split.")] = None,
    batch_size: Annotated[int | None, typer.Option(help="For each process; by default the recipe's.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="At its peak; by default the recipe's.")] = None,
    top_features: Annotated[int | None, typer.Option(help="How many features the paper recipe's input lists.")] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Fine-tune a narrator. After an interruption, the same command goes on from where it was."""
    import os

    from saywhy.api import narrators

    summary = narrators.train(
        dataset,
        out,
        base=base,
        recipe=recipe,
        mpu=mpu,
        minutes=minutes,
        steps=steps,
        epochs=epochs,
        batch_size=batch_size,
        learning_rate=learning_rate,
        top_features=top_features,
        seed=seed,
    )
    if os.environ.get("RANK", "0") != "0":  # under torchrun, one process speaks for all
        return
    for text in summary["notes"]:
        note(text)
    if as_json:
        print_json([summary])
        return
    say(f"Trained for {summary['steps']:,} steps ({summary['epochs']:g} epochs) in {summary['seconds']:,.0f} s.")
    if summary["best_step"]:
        say(f"Kept step {summary['best_step']:,}, with the best validation loss: {summary['validation_loss']:g}.")
    say(f"Saved in {out}. Score it with: saywhy score {dataset} --narrator {out}")
