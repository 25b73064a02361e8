"""Every error that Everyroll raises on purpose. Each message is fit to show to a player."""


class EveryrollError(Exception):
    """The base of Everyroll's errors."""


class InvalidInput(EveryrollError):
    """A file, an expression or an argument cannot be understood, or is past a limit."""


class NotAllowed(EveryrollError):
    """The request is understood, and the rules forbid it."""


class Forbidden(NotAllowed):
    """A rule of the game forbids it, and the GM may allow it all the same."""


class NotYours(NotAllowed):
    """It is for another seat to do."""


class Stale(NotAllowed):
    """The turn, the choice or the roll has changed since the command was offered."""


class StorageError(EveryrollError):
    """The campaign file cannot be opened or written."""
