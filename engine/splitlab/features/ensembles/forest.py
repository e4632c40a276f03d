"""A walk through a forest's trees and their samples."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.marks import radius_for
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.votes import left_out_marks, sample_marks
from splitlab.experiment.derived import Derived
from splitlab.experiment.models.forest import MAX_TREES, ForestModel
from splitlab.experiment.scores import as_error
from splitlab.experiment.setting import Setting
from splitlab.trees.numbers import short
from splitlab.trees.runtime import finish
from splitlab.ui.controls import arrows, toggle
from splitlab.ui.features import BY_DEFAULT, FOREST, Narrator, PlotLayer, RowNotes, Stepper
from splitlab.ui.panels import about_the_diagram
from splitlab.ui.sentences import headed
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from typing import Any

    from splitlab.drawing.labels import Labels
    from splitlab.experiment.models.forest import Member
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.forest import Bootstrap
    from splitlab.ui.view import View

ON_SHOW = Setting(
    "tree",
    0,
    "Start on this tree and its sample. 0 shows all the trees together.",
    0,
    MAX_TREES,
    option="forest.show",
)


def forest_of(experiment: Experiment) -> ForestModel:
    assert isinstance(experiment.model, ForestModel)
    return experiment.model


class Forest(Stepper, Narrator, PlotLayer, RowNotes):
    """Step through a forest's trees and samples."""

    name, offer, needs, settings, stages = (
        "forest",
        BY_DEFAULT,
        (FOREST,),
        (ON_SHOW,),
        (ForestModel,),
    )
    essential = True

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self._marks = Derived(self._marking)

    @property
    def forest(self) -> ForestModel:
        return forest_of(self.view.experiment)

    def number(self) -> int:
        """The tree on show, from 1; or 0 for the vote of them all."""
        return int(min(self.view.experiment.state["tree"], self.forest.size))

    def member(self) -> Member:
        return self.forest.voters[max(self.number() - 1, 0)]

    def votes(self, row: int) -> list[Any]:
        return [own[row] for own in finish(self.forest.voting())]

    # Stepping

    def stepper(self) -> str:
        number, labels = self.number(), (say("Previous tree"), say("Next tree"))
        vote = toggle(say("All trees"), "forest.show", not number, 0)
        return arrows("forest.step", (number > 0, number < self.forest.size), labels, vote)

    def do_step(self, step: str) -> None:
        state = self.view.state
        self.do_show(str(min(state["tree"], state["trees"]) + int(step)))

    def do_show(self, value: str) -> None:
        number = min(max(int(value), 0), self.view.state["trees"])
        self.view.select("")
        self.view.edit(self._heading(number), tree=number)

    # In words

    def _heading(self, number: int) -> str:
        count = self.view.state["trees"]
        if number:
            return say("Tree {number} of {total}.", number=number, total=count)
        return say_count("{n} tree alone.", "All {n} trees together.", count)

    def caption(self) -> str:
        view, number, row = self.view, self.number(), self.view.row
        if view.node.path or not self.forest.rows:
            return ""
        if number:
            story = self._sample_story() if row is None else self._draws_story(row)
        elif row is not None:
            story = self._vote_story(row)
        else:
            votes = say("The table shows each row's vote.")
            votes = say("Select a point to see its votes.") if view.plot else votes
            story = about_the_diagram(say("The diagram is tree 1.")) + escape(votes)
            return headed(self._heading(number), story)
        return headed(self._heading(number), escape(story))

    def _sample_story(self) -> str:
        sample = self.member().sample
        counts = {"draws": len(self.forest.rows), "missed": len(sample.out_of_bag)}
        counts["repeated"] = len(sample.rows) - sample.draws.count(1)
        if not self.view.plot:
            return say(
                "Its {draws} draws missed {missed} of the rows and took {repeated} more than once.",
                **counts,
            )
        return say(
            "Its {draws} draws missed {missed} of the points (hollow) "
            "and took {repeated} more than once (ringed).",
            **counts,
        )

    def _draws_story(self, row: int) -> str:
        draws, vote = self.member().sample.draws[row], self.votes(row)[self.number() - 1]
        prediction = self._told([vote], False)
        if not draws:
            return say(
                "It never drew this point, and predicts {prediction}.", prediction=prediction
            )
        return say_count(
            "It drew this point once, and predicts {prediction}.",
            "It drew this point {n} times, and predicts {prediction}.",
            draws,
            prediction=prediction,
        )

    def _vote_story(self, row: int) -> str:
        votes, members = self.votes(row), self.forest.voters
        strangers = [vote for vote, member in zip(votes, members) if not member.sample.draws[row]]
        if not strangers:
            return say("On this point: {votes}. Every tree drew it.", votes=self._told(votes, True))
        return say(
            "On this point: {votes}. Among the trees that never drew it: {others}.",
            votes=self._told(votes, True),
            others=self._told(strangers, True),
        )

    def _told(self, votes: list[Any], counted: bool) -> str:
        legend = self.view.legend
        if self.forest.data.regression:
            return short(self.forest.combined(votes), 4)
        if not counted:
            return legend.name(votes[0])
        return legend.counts_text([(c, votes.count(c)) for c in legend.classes if c in votes])

    # On the rows

    def columns(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        """While the forest is not ready, the column stands empty so that nothing moves."""
        view, kind = self.view, "sl-words sl-noted sl-plain"
        texts = [""] * len(rows)
        if view.ready and self.forest.rows:
            draws = self.member().sample.draws
            texts = ["×%d" % draws[row] if self.number() else self._verdict(row) for row in rows]
        together = say("Mean") if view.pending.data.regression else say("Vote")
        heading = escape(say("Drawn") if view.state["tree"] else together)
        cells = [tag("td", text, class_=kind) for text in texts]
        return [
            (len(view.pending.table.columns), tag("th", heading, scope="col", class_=kind), cells)
        ]

    def _verdict(self, row: int) -> str:
        votes = self.votes(row)
        verdict = self.forest.combined(votes)
        if self.forest.data.regression:
            return short(verdict, 4)
        chip = self.view.legend.swatch(verdict) + tag(
            "span", escape(self.view.legend.name(verdict)), class_="sl-unseen"
        )
        return "%s %d/%d" % (chip, votes.count(verdict), len(votes))

    def over(self, labels: Labels) -> str:
        if not self.number():
            return ""
        view = self.view
        return str(self._marks(self.member().sample, view.pending, self.plot.carried))

    def _marking(self, sample: Bootstrap, experiment: Experiment, carried: int | None) -> str:
        spots, data, legend = self.plot.spots, experiment.data, self.view.legend
        markup, radius = "", radius_for(data.size)
        for label in legend.classes:
            rows = [r for r in sample.out_of_bag if data.regression or data.targets[r] == label]
            moves = ["M%.1f %.1f" % spots[row] for row in rows if row != carried]
            markup += left_out_marks(moves, legend.style(label), radius)
        drawn = [(spots[row], sample.draws[row]) for row in self.forest.rows if row != carried]
        return markup + sample_marks(drawn, radius)

    # Facts

    def _out_of_bag(self) -> Any:
        return (self.view.experiment.scores or {}).get("out_of_bag", (0, None))[1]

    def fact_trees(self) -> int:
        """The number of trees in a forest."""
        return int(self.forest.size)

    def fact_split_columns(self) -> int:
        """How many columns each node of a forest may ask about."""
        return self.forest.columns

    def fact_left_out(self) -> int:
        """How many rows the forest's tree on show never drew."""
        return len(self.member().sample.out_of_bag)

    def fact_most_draws(self) -> int:
        """How often the forest's tree on show drew its most frequent row."""
        return max(self.member().sample.draws + [0])

    def fact_contested(self) -> int:
        """On how many rows a forest's trees are not unanimous."""
        rows = zip(*finish(self.forest.voting()))
        return len([1 for votes in rows if votes.count(votes[0]) < len(votes)])

    def fact_oob_accuracy(self) -> Any:
        """A forest's accuracy when each row is judged by the trees that never drew it."""
        return None if self.forest.data.regression else self._out_of_bag()

    def fact_oob_error(self) -> float | None:
        """A forest's out-of-bag share of wrong rows, or in a regression its mean squared error."""
        return as_error(self.forest.data, self._out_of_bag())
