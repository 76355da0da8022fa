"""The few ggplot2 layers that labs add to factoextra's plots, in plotnine."""

from rparity.translate.code import Code, Untranslatable, literal
from rparity.translate.kinds import Kind

_LINE = ("linetype", "color", "alpha", "size")
# Each layer's named arguments. The titles take one unnamed argument instead.
LAYERS = {
    "geom_vline": ("xintercept", *_LINE),
    "geom_hline": ("yintercept", *_LINE),
    "labs": ("title", "subtitle", "caption", "x", "y", "color", "fill"),
    **dict.fromkeys(("ggtitle", "xlab", "ylab"), (None,)),
    **{
        f"theme_{name}": ("base_size",)
        for name in ("bw", "classic", "gray", "light", "minimal", "void")
    },
}
_SPELLINGS: dict[str | None, str] = {"colour": "color", "col": "color", "linewidth": "size"}
_LINE_TYPES = {1: "solid", 2: "dashed", 3: "dotted", 4: "dashdot", "dotdash": "dashdot"}


def layer(name: str, arguments: list[tuple[str | None, Code]]) -> Code:
    texts = []
    for typed, code in arguments:
        key, text = _SPELLINGS.get(typed, typed), code.text
        if key not in LAYERS[name]:
            raise Untranslatable(
                f"the argument {typed or 'without a name'} of {name} is not covered"
            )
        if key == "linetype":
            style = _LINE_TYPES.get(code.kind.constant, code.kind.constant)
            if style not in _LINE_TYPES.values():
                raise Untranslatable("plotnine has only solid, dashed, dotted and dashdot lines")
            text = literal(style)
        texts.append(f"{key}={text}" if key else text)
    return Code(f"p9.{name}({', '.join(texts)})", Kind("ggplot"))
