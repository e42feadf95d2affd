"""The trainer: what to ask a guest, and what to make of their answers. Nothing here reads or writes."""
