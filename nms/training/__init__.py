"""The one training loop, and the jobs and tuning that use it."""
