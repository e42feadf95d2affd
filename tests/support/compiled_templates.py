"""Lets all the servers of one run share their compiled templates, which are much of what a first page costs."""

import os
from functools import partial

from jinja2 import Environment, FileSystemBytecodeCache

from blackjack.web.render import templating

VARIABLE = "COMPILED_TEMPLATES"


class _ByLanguage(FileSystemBytecodeCache):
    """Jinja works out a filter of a constant as it compiles, and a number's digits depend on the language."""

    def get_bucket(self, environment, name, filename, source):
        return super().get_bucket(environment, f"{environment.globals['language'].tag}/{name}", filename, source)


def share():
    templating.Environment = partial(Environment, bytecode_cache=_ByLanguage(os.environ[VARIABLE]))
