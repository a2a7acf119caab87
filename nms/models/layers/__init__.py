"""Parts shared by encoders and decoders."""
