"""What the verbs have to tell beside their results. It reaches standard error, unless the caller sets up logging."""

import logging
from collections.abc import Iterable


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        logging.getLogger("saywhy").warning(note)
