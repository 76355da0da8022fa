"""The translator's reader of documents against knitr, which runs R's side of ``verify``."""

import random

import pytest

from rparity.translate.syntax.documents import blocks
from rparity.translate.syntax.parser import parse
from rparity.translate.syntax.tree import assigned_names
from rparity.verify.recording import record_lab

FRONT_MATTER = """---
title: "A lab: `cutree`"
params:
  long: false
  k:
    value: 3
---
```{r setup}
slow <- FALSE; fast <- !slow; unknown <- nchar("ab") > 1
```
```{r shared, eval=FALSE}
borrowed <- 1
```
"""
# Each X becomes a variable of its own, so that the variables tell which code ran.
CERTAIN = [
    "```{r}\nX <- 1\n```",
    "```{r ref.label='shared'}\n```",
    "```{r ref.label='later-X'}\n```\n```{r}\n#| label: later-X\n#| eval: false\nX <- 1\n```",
    '```{r fig.cap="cut by `cutree`"}\nX <- 1\n```',
    "```{r a-X, echo=FALSE, fig.cap='eval=FALSE'}\n\nX <- params$k\n```",
    "```{R}\nX <- 1\n```",
    "``` {r X} \nX <- 1\n``` ",
    "```{r eval=FALSE}\nX <- 1\n```",
    "```{r, eval = F}\nX <- 1\n```",
    "```{r eval=slow}\nX <- 1\n```",
    "```{r eval=fast}\nX <- 1\n```",
    "```{r eval=!TRUE}\nX <- 1\n```",
    "```{r eval=TRUE, include=FALSE}\nX <- 1\n```",
    "```{r eval=params$long}\nX <- 1\n```",
    "```{r}\n#| echo=TRUE, eval=FALSE\nX <- 1\n```",
    "```{r}\n#| label: X\n#| eval: false\nX <- 1\n```",
    "```{r}\n#| eval: !expr fast\nX <- 1\n```",
    "```{r eval=FALSE}\n#| eval: true\nX <- 1\n```",
    "```{r}\n# a comment\n#| eval: false\nX <- 1\n```",
    "```{r eval=TRUE}\nknitr::opts_chunk$set(fig.dim=c(4,4), eval=FALSE)\nX <- 1\n```",
    "```{r eval=TRUE}\nknitr::opts_chunk$set(eval=TRUE)\n```",
    "```{r error=TRUE}\nstop('no')\nX <- 1\n```",
    '```{r engine="asis", echo=FALSE}\nX <- 1\n```',
    '```{r engine="bash", eval=FALSE}\nls -l\n```',
    "```{python, eval=FALSE}\nX = 1\n```",
    "```{verbatim}\nX <- 1\n```",
    "```r\nX <- 1\n```",
    "````\n```{r}\nX <- 1\n```\n````",
    "````{r}\nX <- '\n```\n'\n````",
    "- An item\n\n  ```{r}\n  X <- 1\n  ```",
    "> ```{r}\n> X <- 1\n> ```",
    "<!--\n```{r}\nX <- 1\n```\n-->",
    "Some text,\nthen `r X <- 2` and `r 1 + 1`, `X <- 3`.",
]
DOUBTFUL = [
    "```{r eval=unknown}\nX <- 1\n```",
    "```{r eval=c(1)}\nX <- 1\nXb <- 2\n```",
    "```{r ref.label=c('shared', 'shared')}\n```",
    "```{r}\nX <- 1\n<<shared>>\n```",
    "```{r child='part.Rmd', eval=TRUE}\n```",
    "```{r code='X <- 1'}\n```",
]
ENDINGS = [
    "```{r eval=TRUE}\nknitr::knit_exit()\nX <- 1\n```",
    "```{r eval=TRUE}\nif (unknown) knitr::knit_exit()\n```",
    "```{r eval=TRUE}\nknitr::opts_chunk$set(eval=!unknown)\n```",
    "",
]


def generated(seed):
    """Return a document that has each form once, in a random order."""
    rng = random.Random(seed)
    forms = rng.sample(CERTAIN, len(CERTAIN)) + rng.sample(DOUBTFUL, len(DOUBTFUL))
    forms += [ENDINGS[seed % len(ENDINGS)], *rng.sample(CERTAIN[:5], 2)]
    return FRONT_MATTER + "".join(f"\n{f.replace('X', f'v{i}')}\n" for i, f in enumerate(forms))


@pytest.mark.parametrize(("seed", "suffix"), [(0, "Rmd"), (1, "qmd"), (2, "Rmd"), (3, "qmd")])
def test_the_reader_agrees_with_knitr_or_doubts(tmp_path, seed, suffix):
    path = tmp_path / f"lab.{suffix}"
    path.write_text(generated(seed))
    (tmp_path / "part.Rmd").write_text("```{r eval=TRUE}\nfrom.child <- 1\n```\n")
    run = [(step.line, name) for step in record_lab(path).steps for name in step.sets]
    read, doubted = [], set()
    for block in (block for block in blocks(path) if block.is_code):
        statements, _ = parse("\n" * (block.first_line - 1) + block.text)
        lines = [statement.span.line for statement in statements]
        if block.doubt:
            doubted.update(lines or [block.first_line])
        else:
            read += [(s.span.line, name) for s in statements for name in assigned_names(s)]
    assert sorted(pair for pair in run if pair[0] not in doubted) == sorted(
        pair for pair in read if pair[1] != "params"
    )
    assert len(read) > 8
    assert "from.child" in dict(map(reversed, run))
    assert min(doubted) > sum(form.count("\n") + 2 for form in CERTAIN)


def test_files_are_sought_under_root_dir(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "k.txt").write_text("7\n")
    path = tmp_path / "lab.Rmd"
    path.write_text(
        "```{r}\nknitr::opts_knit$set(root.dir = 'data')\n```\n```{r}\nk <- scan('k.txt')\n```\n"
    )
    recording = record_lab(path)
    assert (recording.variables["k"].array.tolist(), recording.files) == ([7], ("data/k.txt",))
    assert "root.dir" in blocks(path)[-1].doubt


def test_quartos_own_options_count_on_both_sides(tmp_path):
    path = tmp_path / "lab.qmd"
    path.write_text(
        "---\nexecute:\n  eval: false\n---\n```{r}\na <- 1\n```\n"
        "```{r}\n#| eval: true\nb <- 1\n```\nSee `{r} c <- 2`.\n"
    )
    assert list(record_lab(path).variables) == ["b", "c"]
    assert [block.text[-6:] for block in blocks(path) if block.is_code] == ["b <- 1", "c <- 2"]
