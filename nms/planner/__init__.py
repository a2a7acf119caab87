"""NMS-Sym: a network that reads a question and writes programs for it, and how it is taught and trusted."""
