"""The rows for word problems. Each writes an expression over its problem's quantities."""
