"""The options and the checks that the playground and explorer blocks share."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, model_validator

from splitlab.authoring.block import (
    BlockError,
    Built,
    Context,
    Label,
    Markdown,
    TaskBlock,
    Text,
    did_you_mean,
)
from splitlab.authoring.claims import Claims, Path, check_claims
from splitlab.authoring.titles import title_from
from splitlab.blocks.tree_block import givens
from splitlab.blocks.tree_block.changes import Change, Json, parse_cuts
from splitlab.blocks.tree_block.drawn_data import DrawnData
from splitlab.blocks.tree_block.goal_terms import score_bounds, terms_of
from splitlab.blocks.tree_block.greedy_aid import greedy_holds_answer
from splitlab.blocks.tree_block.grid import PARTS
from splitlab.blocks.tree_block.idle import check_lock, check_names, check_tree, check_within_reach
from splitlab.blocks.tree_block.in_view import parts_in_view
from splitlab.blocks.tree_block.prose_facts import BlockFacts, fact_names, missing_fact
from splitlab.blocks.tree_block.selection import GOAL, MODEL_CHOICE, Selection
from splitlab.blocks.tree_block.setting_options import with_settings, written_values
from splitlab.blocks.tree_block.shared_work import fit_once, share_work
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.experiment.pipeline import MODEL
from splitlab.experiment.presets import implied
from splitlab.experiment.setting import Setting, defaults
from splitlab.features.registry import all_features
from splitlab.options.needs import Kind, settings_of
from splitlab.options.resolver import GROUPS, OptionError, Resolver, check_rows
from splitlab.trees.dataset import Dataset
from splitlab.trees.export import as_json
from splitlab.trees.random_state import MAX_SEED
from splitlab.ui.features import Panel, model_traits
from splitlab.ui.slow_panel import SlowPanel
from splitlab.ui.verdict import first_missed
from splitlab.ui.widget import Widget, create

MAX_WORK = 100_000  # trees × rows, as the block starts
Names = Annotated[
    list[str], BeforeValidator(lambda v: v.replace(",", " ").split() if isinstance(v, str) else v)
]

if TYPE_CHECKING:

    class SettingOptions(TaskBlock):
        criterion: str
        forest: Any
        boosting: Any
        by_hand: dict[str, str] | None

else:
    SettingOptions = with_settings(TaskBlock)


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class TreeBlock(SettingOptions):
    """A kind of block gives `start` and `views`, and may narrow `solution` and `what_if`."""

    kind: ClassVar[str]

    controls: Names = ["default"]
    """The controls to show. The list may hold `default` or `all`."""
    locked: bool = False
    """Students cannot change the data. A `goal` with `edits: 0` locks it too."""
    open: str | None = None
    """A control whose panel starts open."""
    in_view: Names = list(PARTS)
    """The parts that stand open: `data`, `tree`, `gains` and `caption`. A click opens the rest."""
    score_decimals: Annotated[int, Field(ge=0, le=3)] | None = None
    """The decimals of a percentage; by default none, or one where a `goal` bounds a score."""
    show_only: Annotated[list[givens.Part], BeforeValidator(_as_list)] = []
    """For a problem, a still figure with no gains: of the `data` without the tree, of the rows of
    one set, or of the `tree`. A list gives several."""
    names: dict[Label, Text] = {}
    """What to show in place of a class, column or category, such as a translation."""
    sample: Annotated[int, Field(ge=1)] | None = None
    """How many rows to draw from `data` or `rows`; by default, all."""
    sample_seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = 0
    """The same seed draws the same rows."""
    expect: Claims = {}
    """What the lesson claims about the model. The build fails if it is untrue."""
    what_if: Mapping[str, Change] = {}
    """Named changes, each with claims of its own, which the prose reads as `ID.NAME.leaves`."""
    task: Markdown | None = None
    """A challenge, in words."""
    goal: Claims = {}
    """The claims that solve the challenge."""
    solution: Change | None = None
    """A change that reaches the goal. Students can ask to see it."""

    _file_columns: list[str] = []  # shown or not, so that one list of `names` serves every block

    @model_validator(mode="before")
    @classmethod
    def _with_implied(cls, options: Any) -> Any:
        return implied(options) if isinstance(options, dict) else options

    @classmethod
    def where_it_belongs(cls, word: str) -> str | None:
        if word not in [kind.name for kind in all_features()]:
            return None
        for setting in settings_of(all_features()):
            group, _, name = setting.option.partition(".")
            if name == word:
                return f"Write it inside `{group}`, as `{group}: {{{word}: …}}`."
        return f"It is a control: write `controls: [default, {word}]`."

    @property
    def regression(self) -> bool:
        return self.criterion == "squared_error"

    @property
    def group_column(self) -> str | None:
        return self._resolver().group_column

    def start(self, context: Context) -> tuple[Json, Dataset]:
        """The widget's spec as far as the kind decides it, whose `state` holds the table; and
        that table."""
        raise NotImplementedError

    def views(self, state: Json, any_task: bool) -> list[tuple[str, set[str]]]:
        """The criterion and the traits of the table as it starts, or of any that it can become."""
        raise NotImplementedError

    def sampled(self, size: int, context: Context) -> list[int]:
        """The rows to use of a table of this size, in the table's order."""
        return self._resolver().sampled(size, lambda _, seed: context.seed(seed, MAX_SEED))

    def build(self, context: Context) -> Built:
        try:
            return self._built(context)
        except OptionError as error:
            raise BlockError(str(error), *error.where) from None

    def spare_work(self, widget: Widget, context: Context) -> None:
        assert isinstance(widget, TreeWidget)
        if not self.show_only:
            share_work(widget, context)

    def _resolver(self) -> Resolver:
        return Resolver(written_values(self), [name for name in GROUPS if getattr(self, name)])

    def _built(self, context: Context) -> Built:
        spec = self._spec(context)
        widget = self._widget(spec, context)
        if self.by_hand:
            spec["state"]["cuts"] = parse_cuts(self.by_hand, widget, ("by_hand",))
            widget = self._widget(spec, context)
        check_rows(widget.experiment)
        self._check(widget, self.expect, context, ("expect",))
        check_tree(widget, context)
        check_lock(widget, context)
        check_names(widget, self._file_columns, context)
        what_ifs = {}
        for name, change in self.what_if.items():
            if name in dir(BlockFacts(widget)):
                message = f"`{name}` is a fact of the block. Choose another name."
                context.report(message, "what_if", name)
            ready = self._ready_for(change, widget, context)
            what_ifs[name] = self._after(change, ready, context, ("what_if", name))
        facts = BlockFacts(widget, {name: BlockFacts(each) for name, each in what_ifs.items()})
        drawn = DrawnData(widget, what_ifs, shows_tree="tree" in self.show_only)
        if self.show_only:
            spec = spec | {"show_only": list(dict.fromkeys(self.show_only))}
            return Built(spec, facts, still=self._still(widget), drawn=drawn)
        spec = spec | {"known": _worked_out(widget)}
        if self.goal or self.task or self.solution:
            goal = next(kind for kind in all_features() if kind.name == GOAL)
            spec |= {"goal": self._challenge(widget, context)}
            spec |= {"features": [*spec["features"], _entry(goal, True)]}
            spec |= {"state": spec["state"] | defaults(goal.settings)}
        return Built(spec, facts, title_from(self.task) if self.task else None, drawn=drawn)

    def _still(self, widget: TreeWidget) -> str:
        if self.goal or self.task or self.solution:
            raise BlockError("A still figure cannot be a challenge. Remove this line.", "show_only")
        for part in self.show_only:
            if widget.experiment.partition.sets.get(part) == []:
                advice = f"Give the block a `{part}_share`, such as 0.3."
                raise BlockError(f"There are no {part} rows. {advice}", "show_only")
        return givens.still(widget, dict.fromkeys(self.show_only))

    def _spec(self, context: Context) -> Json:
        resolver = self._resolver()
        spec, table = self.start(context)
        trees = self.forest.trees if self.forest else self.boosting.rounds if self.boosting else 1
        if trees * table.size > MAX_WORK:
            raise BlockError(
                f"{trees} trees on {table.size:,} rows would keep students waiting. "
                f"Start with at most {MAX_WORK // table.size} trees, or use fewer rows.",
                resolver.model,
            )
        chosen, traits = self._features(spec["state"], resolver, context)
        at_first = Selection(self._traits_as_written(spec["state"], resolver), choosing=False)
        acting = settings_of(kind for kind in chosen if at_first.meets(kind.needs))

        def seeding(setting: Setting, seed: int) -> int:
            """A variant draws only the seeds that the block starts by using."""
            return context.seed(seed, int(setting.high or 0)) if setting in acting else seed

        state = spec["state"] = resolver.state(spec["state"], settings_of(chosen), table, seeding)
        if self.score_decimals is not None:
            spec["score_decimals"] = self.score_decimals
        tab = self._open_tab(chosen, context)
        if "in_view" in self.model_fields_set:
            if self.show_only:
                raise BlockError(
                    "A still figure has no parts to open. Remove this line.", "in_view"
                )
            spec["in_view"] = parts_in_view(self.in_view, "points" in state, bool(tab), chosen)
        return spec | {
            "id": self.id,
            "names": self.names,
            "controls": self.controls,
            "locked": self.locked,
            "given": [setting.option for setting in resolver.given],
            "traits": [sorted(own) for own in traits],
            "features": [_entry(kind, offered) for kind, offered in chosen.items()],
            "open": tab,
            "known": {},
        }

    def _features(
        self, state: Json, resolver: Resolver, context: Context
    ) -> tuple[dict[Kind, bool], list[set[str]]]:
        """Each feature, with whether it is offered; and the traits of every model that the block
        can come to have."""
        if self._offers_other_models():
            traits = self._traits_of_all_models(state, resolver)
            selection = Selection(traits, choosing=True)
            return selection.choose(self.controls, resolver.given, context), traits
        traits = self._traits_as_written(state, resolver)
        selection = Selection(traits, choosing=False)
        chosen = selection.choose(self.controls, resolver.given, context)
        if "table" not in state:
            return chosen, traits
        # An explorer can import a file, which may be for classes or for a regression.
        if self.goal or "default" not in self.controls:
            return chosen, self._traits(state, [resolver.model], resolver.ways_to_boost(), True)
        # With the default controls, it then offers the other models too.
        traits = self._traits_of_all_models(state, resolver)
        after_import = Selection(traits, choosing=True).choose(["default"], (), context)
        chosen |= {k: offered for k, offered in after_import.items() if k not in selection.fitting}
        return {kind: chosen[kind] for kind in all_features() if kind in chosen}, traits

    def _offers_other_models(self) -> bool:
        if MODEL_CHOICE in self.controls:
            return True
        # In a challenge, another model would be a way round the question.
        return bool({"all", "import_file"} & set(self.controls)) and not self.goal

    def _traits_as_written(self, state: Json, resolver: Resolver) -> list[set[str]]:
        return self._traits(state, [resolver.model], resolver.ways_to_boost(), any_task=False)

    def _traits_of_all_models(self, state: Json, resolver: Resolver) -> list[set[str]]:
        methods = ["log_loss"]
        # AdaBoost has code of its own, which no page should carry just in case of an import.
        if {"all", MODEL_CHOICE} & set(self.controls) or resolver.method == "adaboost":
            methods.append("adaboost")
        return self._traits(state, MODEL.choices, resolver.ways_to_boost(methods), any_task=True)

    def _traits(
        self, state: Json, models: Sequence[str], ways: Sequence[Json], any_task: bool
    ) -> list[set[str]]:
        return [
            model_traits({"model": name, "criterion": criterion} | way) | own
            for name in models
            for way in (ways if name == "boosting" else [{}])
            for criterion, own in self.views(state, any_task)
        ]

    def _open_tab(self, chosen: Mapping[Kind, bool], context: Context) -> str:
        tabs = {kind.name: kind.tab for kind in chosen if chosen[kind] and issubclass(kind, Panel)}
        if self.open and self.open not in tabs:
            hint = did_you_mean(self.open, list(tabs)) if tabs else "Add one to `controls`."
            if any(kind.name == self.open and issubclass(kind, Panel) for kind in all_features()):
                hint = "Add it to `controls`."
            context.report(f"No control `{self.open}` with a panel is shown here. {hint}", "open")
        return tabs.get(self.open or ("" if self.by_hand is None else "hand"), "")

    def _widget(self, spec: Json, context: Context) -> TreeWidget:
        widget = create(self.kind, spec)
        assert isinstance(widget, TreeWidget)
        fit_once(widget, context)
        return widget

    def _ready_for(self, change: Change, widget: TreeWidget, context: Context) -> TreeWidget:
        """The widget, with cuts by hand if the change has some: the prose may cut where students
        cannot."""
        if change.cuts is None or "cuts" in widget.start or widget.start["model"] != "tree":
            return widget
        order = [[kind.__module__, kind.__name__] for kind in all_features()]
        hand = next(kind for kind in all_features() if kind.name == "hand")
        features = sorted(
            [*widget.spec["features"], _entry(hand, False)], key=lambda e: order.index(e[:2])
        )
        return self._widget(
            widget.spec | {"features": features, "state": widget.start | {"cuts": None}}, context
        )

    def _after(
        self, change: Change, widget: TreeWidget, context: Context, where: Path
    ) -> TreeWidget:
        after = create(self.kind, widget.spec)
        assert isinstance(after, TreeWidget)
        try:
            after.become(change.applied(widget, where))
        except ValueError as error:
            raise BlockError(f"This cannot work: {error}. Change the values.", *where) from None
        fit_once(after, context)
        self._check(after, change.expect, context, (*where, "expect"))
        return after

    def _challenge(self, widget: TreeWidget, context: Context) -> Json:
        if not (self.goal and self.task and self.solution):
            given = next(key for key in ("goal", "task", "solution") if getattr(self, key))
            missing = [f"`{key}`" for key in ("goal", "task", "solution") if not getattr(self, key)]
            advice = "Add them." if len(missing) > 1 else "Add it."
            raise BlockError(f"A challenge needs {' and '.join(missing)} too. {advice}", given)
        solved = self._after(self.solution, widget, context, ("solution",))
        changes = {key: value for key, value in solved.state.items() if value != widget.start[key]}
        written = self.solution.model_fields_set | self.solution.set.keys()
        check_within_reach([key for key in changes if key in written], widget, context)
        if self.locked and changes.keys() & set(widget.data_keys):
            problem = "The `solution` changes the data, which students cannot."
            context.report(f"{problem} Remove `locked`.", "locked")
        goal: Json = {"task": self.task, "claims": self.goal, "solution": changes}
        terms, missed = terms_of(self.goal), None
        if self._check(solved, self.goal, context, ("goal",), "after the `solution` "):
            missed = first_missed(terms, self.goal, widget.fact)
            if missed is None:
                context.reject("The goal is met before the student starts. Make it harder.", "goal")
            if widget.start.get("cuts") is not None:
                goal["in_greedy_tree"] = greedy_holds_answer(widget, self.goal)
        return goal | {"terms": terms, "missed": missed, "score_bounds": score_bounds(self.goal)}

    def _check(
        self, widget: TreeWidget, claims: Claims, context: Context, where: Path, when: str = ""
    ) -> bool:
        known = fact_names(widget) if claims else []
        return check_claims(claims, known, widget.fact, context, where, when, missing_fact)


def _entry(kind: Kind, offered: bool) -> list[Any]:
    return [kind.__module__, kind.__name__, offered]


def _worked_out(widget: TreeWidget) -> Json:
    """What a page would otherwise have to fit before it could show or tell it."""
    panels = [panel for panel in widget.cast(SlowPanel) if panel.offered and panel.stored()]
    known = {panel.name: panel.exact() for panel in panels}
    if not (widget.plot or widget.is_light()):
        known["tree"] = as_json(widget.tree)
    result: Json = json.loads(json.dumps(known))
    return result
