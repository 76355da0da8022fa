"""Statements that only look after packages, knitr or the clock, and that a draft leaves out."""

from rparity.translate.emit.scope import Scope
from rparity.translate.emit.session import library
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Call,
    Name,
    Node,
    assigned_names,
    deparse,
    head,
    walk,
    word,
)

_KNITR = ("opts_chunk$set", "opts_knit$set", "knit_hooks$set")
_ATTACH = {"library", "require", "p_load"}
_INSTALL = {"install.packages", "installed.packages", "install_github"}
_PACKAGES = {*_ATTACH, *_INSTALL, "requireNamespace"}
_CLOCKS = {"Sys.time", "proc.time"}
_DEVICES = {"dev.list", "dev.cur"}
# What may stand around those.
_AROUND = {"<-", "=", "(", "[", "print", "cat", "message", "paste", "paste0", "sprintf"}
_AROUND_CLOCKS = {*_AROUND, "-", "/", "difftime", "as.numeric", "round"}
_AROUND_DEVICES = {"dev.off", "if", "while", "{", "(", "[", "!", "!=", ">", "is.null", "length"}
_AROUND_PACKAGES = {*_AROUND, "if", "for", "{", "!", "==", "!=", ">", "::", "%in%", "c", "length"}
_AROUND_PACKAGES |= {"rownames", "any", "sum", "setdiff", "is.element", "lapply", "sapply", "stop"}
_AROUND_PACKAGES |= {"invisible", "suppressMessages", "suppressWarnings"}
_AROUND_PACKAGES |= {"suppressPackageStartupMessages"}


def is_housekeeping(node: Node, scope: Scope) -> bool:
    """Tell whether a statement can be left out, and note its packages and variables."""
    if isinstance(node, Call) and deparse(node.function).removeprefix("knitr::") in _KNITR:
        return True
    script, made = scope.script, assigned_names(node)
    names = {inner.name for inner in walk(node) if isinstance(inner, Name)} - made
    called = {head(inner) for inner in walk(node) if isinstance(inner, Call)}
    clocks = _CLOCKS | (script.about_time - scope.made.keys())
    packages = _PACKAGES | (script.about_packages - scope.made.keys())
    if names & clocks and names <= clocks | _AROUND_CLOCKS:
        script.about_time |= made
    elif names & packages and called <= packages | _AROUND_PACKAGES and not _does_more(node):
        script.about_packages |= made
        for inner in walk(node):
            if isinstance(inner, Call) and _attaches(inner):
                library(inner, scope)
    else:
        return False
    scope.made = {name: its for name, its in scope.made.items() if name not in made}
    return True


def closes_devices(node: Node) -> bool:
    """Tell code such as ``if (!is.null(dev.list())) dev.off()``."""
    names = {inner.name for inner in walk(node) if isinstance(inner, Name)}
    return bool(names & _DEVICES) and "dev.off" in names and names <= _DEVICES | _AROUND_DEVICES


def _does_more(node: Node) -> bool:
    """Tell code such as ``if (require(MASS)) x <- geyser`` from the look for missing packages."""
    parts = [n for n in walk(node, False) if n is not node and head(n) in ASSIGNMENTS]
    if isinstance(node, Call) and head(node) == "if" and head(node.values[0]) in _PACKAGES:
        parts.append(node.values[1])
    return any(not any(head(inner) in _PACKAGES for inner in walk(part)) for part in parts)


def _attaches(node: Call) -> bool:
    return head(node) in _ATTACH or any(word(value) in _ATTACH for value in node.values)
