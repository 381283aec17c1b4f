from explain.errors import InputError


class Conflict(InputError):
    """The request was sound, but what it would change has changed in the meantime."""
