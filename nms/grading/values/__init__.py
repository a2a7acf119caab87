"""What an answer can mean, and when two meanings are the same."""
