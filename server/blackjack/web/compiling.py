"""Jinja, less three costs that were most of drawing a seat. The HTML is the same.

It wraps each value that it writes in a new `Markup`, only to join them all as plain text. It reads each field through
a function that would also try an item of that name, which a part never has. And it sorts out a macro's arguments at
each call, where a part's macro takes just the part.
"""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

PART_MACRO = "html"


class _Generator(CodeGenerator):
    _part: str | None = None  # the argument of the part's macro, while that is compiled
    _closing = ""

    def visit_Macro(self, node: nodes.Macro, frame: Frame) -> None:
        self._part = node.args[0].name if node.name == PART_MACRO else None
        super().visit_Macro(node, frame)
        self._part = None

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if isinstance(node.node, nodes.Name) and node.node.name == self._part:
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        """The hook that Jinja's own `NativeCodeGenerator` uses. Should it go, Jinja escapes as it always has."""
        if isinstance(node, nodes.CondExpr) and node.expr2 is None:
            node.expr2 = nodes.Const("")  # written out it is the same as the `Undefined` that Jinja would build
        is_html = _is_html(node)  # asked once, since compiling a node can fold its constants
        self.write("(" if is_html else "(str(written) if type(written := ")
        self._closing = ")" if is_html else ") is int else environment.escaped(written))"

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(self._closing)


def _is_html(node: nodes.Expr | None) -> bool:
    if isinstance(node, nodes.CondExpr):
        return _is_html(node.expr1) and _is_html(node.expr2)
    if isinstance(node, nodes.Const):
        return isinstance(node.value, str) and escape(node.value) == node.value
    return isinstance(node, nodes.Filter) and node.name == "draw"


def escaped(value: object) -> str:
    if type(value) is Markup or (type(value) is str and (value.isalnum() or not value)):
        return value
    return escape(value)


def part_macro(template: Template) -> Callable[[Any], str]:
    macro: Callable[[Any], str] = vars(template.module)[PART_MACRO]._func
    return macro


class QuickEnvironment(Environment):
    """Escapes all that its templates write."""

    code_generator_class = _Generator
    escaped = staticmethod(escaped)
