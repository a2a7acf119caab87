"""The mathematics behind the operations, with bounds on its work."""
