"""Seeded high-school problems in eight concepts, for studies that need no download."""

from nms.data.generator.catalogue import MAX_SIZE, generate

__all__ = ["MAX_SIZE", "generate"]
