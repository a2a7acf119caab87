"""Decoders write an answer from a `Memory`."""
