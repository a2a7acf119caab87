"""Problems like a given one, and the near-duplicates in a bank."""
