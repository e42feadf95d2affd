"""The arithmetic: what each move is worth under some rules, from a full shoe or a partly dealt one."""
