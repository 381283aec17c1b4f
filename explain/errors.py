"""The one error that users are meant to read."""


class InputError(ValueError):
    """Input that Saywhy can't use. The message names the cause, the place and, if there is one, the way out.

    Commands print it and exit 2, forms and the API show it, and a job stores it as its error.
    """
