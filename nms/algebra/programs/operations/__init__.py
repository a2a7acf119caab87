"""The operations, a family to a module. The registry imports them all."""
