"""The tunnel behind `--share`."""
