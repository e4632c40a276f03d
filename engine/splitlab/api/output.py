"""A fitted model as text, JSON, Python source or a picture."""

from __future__ import annotations

import json
from typing import Any

from splitlab.api.errors import FitError
from splitlab.experiment.pipeline import Experiment
from splitlab.trees.export import as_json, as_python, as_text, printable
from splitlab.trees.tree import Tree

FORMAT_OF = {
    ".svg": "svg",
    ".pdf": "pdf",
    ".png": "png",
    ".json": "json",
    ".py": "python",
    ".txt": "text",
}
PNG_SCALE, MAX_PNG_SIDE, MAX_PNG_PIXELS = 2, 32_000, 60e6  # Cairo ends at 32,767 pixels


def formatted(
    experiment: Experiment, form: str, target: str, names: dict[str, str] | None = None
) -> bytes:
    check_format(form, experiment.model.name)
    if form in ("pdf", "png"):
        return _converted(model_svg(experiment, target, names), form)
    if form == "svg":
        return model_svg(experiment, target, names).encode()
    if form == "json":
        return (json.dumps(model_json(experiment), ensure_ascii=False, indent=2) + "\n").encode()
    return (
        as_python(tree_for_source(experiment)) if form == "python" else model_text(experiment)
    ).encode()


def tree_for_source(experiment: Experiment) -> Tree:
    check_format("python", experiment.model.name)
    if experiment.model.rule and experiment.model.growth.missing == "fractional":
        raise FitError("Python source cannot hold a `decision_threshold` with fractional gaps.")
    return _on_show(experiment)


def check_format(form: str, model: str) -> None:
    """So that a long fit is not wasted."""
    if form == "python" and model != "tree":
        raise FitError(f"Python source is for one tree, not for `{model}`. Choose JSON.")
    if form in ("pdf", "png"):
        _converter()


def importance(experiment: Experiment) -> dict[str, float]:
    names = [column.name for column in experiment.data.columns]
    return dict(zip(names, experiment.model.importance()))


def model_text(experiment: Experiment) -> str:
    """Many trees are too long to read, so it tells which columns they use."""
    if not experiment.model.shows_ensemble(experiment.state):
        return as_text(_on_show(experiment))
    shares = sorted(importance(experiment).items(), key=lambda pair: -pair[1])
    lines = [f"{share:7.1%}  {printable(name)}\n" for name, share in shares]
    return f"{experiment.model.summary()}. Each column's share of the gain:\n" + "".join(lines)


def model_json(experiment: Experiment) -> dict[str, Any]:
    model, state = experiment.model, experiment.state
    trees = [as_json(tree) for tree in model.members]
    if not model.ensemble:
        return trees[0]
    inside = model.name + "."
    own = [s for s in experiment.pipeline.settings if s.option.startswith(inside)]
    options = {s.option.removeprefix(inside): state[s.name] for s in own}
    return {"model": model.name, "options": options, **model.terms(), "trees": trees}


def model_svg(
    experiment: Experiment,
    target: str,
    names: dict[str, str] | None = None,
    max_leaves: int | None = None,
) -> str:
    from splitlab.drawing.diagram import Diagram
    from splitlab.drawing.folding import folded, leaves_within
    from splitlab.drawing.layout import LeftToRight
    from splitlab.drawing.legend import Legend
    from splitlab.drawing.picture import picture_svg
    from splitlab.drawing.top_down import TopDown

    tree = _on_show(experiment)
    layout = TopDown if experiment.state.get("layout") == "top_down" else LeftToRight
    legend = Legend(tree.data.classes, names)
    title = experiment.model.picture_title(legend.name(target), tree)
    hidden = folded(tree.root, max_leaves) if max_leaves else []
    folds = {node.path: leaves_within(node) for node in hidden}
    return picture_svg(Diagram(tree, legend, layout=layout, folds=folds), title=title)


def _on_show(experiment: Experiment) -> Tree:
    tree = experiment.model.on_show(experiment.state)
    assert tree
    return tree


def _converter() -> Any:
    try:
        import cairosvg
    except ImportError:
        raise FitError(
            'PDF and PNG need an extra: pip install "splitlab[pictures]". SVG needs none.'
        ) from None
    except OSError:
        raise FitError(
            "PDF and PNG need the Cairo library, which is not installed. Get it with "
            "apt install libcairo2, brew install cairo or conda install cairo. SVG needs none."
        ) from None
    return cairosvg


def _converted(svg: str, form: str) -> bytes:
    if form == "pdf":
        return bytes(_converter().svg2pdf(svg.encode()))
    width, height = map(int, svg.split('viewBox="0 0 ', 1)[1].split('"', 1)[0].split())
    largest = min(MAX_PNG_SIDE / max(width, height), (MAX_PNG_PIXELS / (width * height)) ** 0.5)
    if largest < 1:
        raise FitError("The tree is too large for a PNG. Choose SVG or PDF, or lower `max_depth`.")
    return bytes(_converter().svg2png(svg.encode(), scale=min(PNG_SCALE, largest)))
