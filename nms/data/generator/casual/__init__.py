"""Short questions as a newcomer would type them, in many wordings."""
