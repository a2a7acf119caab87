"""NMS-Sym: the network reads, and SymPy computes."""
