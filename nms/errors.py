"""The base of every error that a user can cause."""


class NMSError(Exception):
    """A mistake in the input or the set-up. Its message names the place, the cause and the remedy."""
