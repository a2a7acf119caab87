"""The rows of the table, and the encoders, decoders and layers that they are built from."""
