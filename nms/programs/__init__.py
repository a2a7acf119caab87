"""Programs of general operations over a question's givens: how they are typed, run, checked and found."""
