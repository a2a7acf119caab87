"""What the topics build their generated problems from."""
