"""One folder for each topic, with its operations, checks, examples and generated wording."""
