"""Encoders read a batch of problems into a `Memory`."""
