"""Why the server can't start, as a sentence for whoever runs it."""


class CannotStart(Exception):
    pass
