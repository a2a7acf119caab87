"""Makes a study's folder, and runs its pipeline."""
