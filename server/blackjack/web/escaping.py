"""Autoescaping without its copies, which were a third of the cost of drawing a seat.

Jinja wraps each value that it writes in a new `Markup`, only to join them all as plain text.
"""

from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape


class _Generator(CodeGenerator):
    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        """The hook that Jinja's own `NativeCodeGenerator` uses. Should it go, Jinja escapes as it always has."""
        if isinstance(node, nodes.CondExpr) and node.expr2 is None:
            node.expr2 = nodes.Const("")  # written out it is the same as the `Undefined` that Jinja would build
        self.write("environment.escaped(")


class EscapingEnvironment(Environment):
    """Escapes all that its templates write."""

    code_generator_class = _Generator

    @staticmethod
    def escaped(value: object) -> str:
        if type(value) is Markup:
            return value
        if type(value) is int:
            return str(value)
        if type(value) is str and (value.isalnum() or not value):
            return value
        return escape(value)
