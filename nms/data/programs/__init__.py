"""Problems' candidate programs: searched, stored, described and batched."""
