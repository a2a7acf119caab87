"""Word problems: their equations as programs, their units and steps, and generated ones."""
