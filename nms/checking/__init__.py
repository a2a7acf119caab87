"""Checks a bank's keys: by solving, by testing the key itself, and by comparing problems with each other."""
