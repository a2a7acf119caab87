"""Problems: where they come from, how they are split, and how they become arrays."""
