"""A study's folder, its ready settings, the runner and the MLflow mirror."""
