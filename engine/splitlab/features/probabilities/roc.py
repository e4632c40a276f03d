"""The mistakes at the present threshold, and the curves of all thresholds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.drawing.roc import precision_recall_chart, roc_chart
from splitlab.experiment.partition import ROLES
from splitlab.experiment.roc import figures_at, sweeping
from splitlab.experiment.threshold import Rule, rule_for
from splitlab.ui.controls import toggle
from splitlab.ui.features import CLASSES
from splitlab.ui.matrix import confusion_matrix
from splitlab.ui.panels import note, row, table
from splitlab.ui.scores import Precision, score_text, set_name
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json

MAX_STORED = 2000  # distinct shares, of some 25 bytes each


class Roc(SlowPanel):
    """For two classes: the mistakes, precision and recall at the threshold, and the ROC and
    precision-recall curves."""

    name = tab = "roc"
    twelfths = 8
    needs = (CLASSES,)
    requires = ("decision_threshold",)
    ignoring = ("decision_threshold",)
    wanted = ""

    def title(self) -> str:
        return say("ROC, precision and recall")

    def working(self, experiment: Experiment) -> Steps[Json]:
        rule, result = rule_for(experiment.state, experiment.data), {}
        for role in ROLES:
            rows = experiment.model.rows if role == "training" else experiment.partition.sets[role]
            if rows and rule:
                result[role] = yield from sweeping(experiment.model, rows, rule.positive)
        return {"classes": experiment.data.classes, "sweeps": result}

    def stored(self) -> bool:
        sweeps = (self.exact() or {"sweeps": {}})["sweeps"]
        return sum([len(sweep["shares"]) for sweep in sweeps.values()]) <= MAX_STORED

    def roles(self, result: Json) -> list[str]:
        return [
            r for r in ROLES if r in result["sweeps"] and not (r == "test" and self.view.sealed)
        ]

    def do_show(self, role: str) -> None:
        self.wanted = role

    def looks(self) -> object:
        return super().looks(), self.wanted, self.view.sealed

    def showing(self, result: Json) -> str:
        roles = self.roles(result)
        if not roles:
            return note(say("A threshold needs exactly two classes."))
        role = self.wanted if self.wanted in roles else roles[-1]
        rule, sweep = Rule(self.view.state, result["classes"]), result["sweeps"][role]
        now = figures_at(sweep, rule.least)
        switches = [toggle(set_name(r), "roc.show", r == role, r) for r in roles]
        top = row("".join(switches)) if len(roles) > 1 else ""
        parts = [top + self._mistakes(rule, now)]
        if now["roc_auc"] is None:
            parts.append(note(say("The curves need both classes in this set.")))
        else:
            parts += [roc_chart(sweep, now).markup(), precision_recall_chart(sweep, now).markup()]
        return tag("div", "".join([tag("div", part) for part in parts]), class_="sl-roc")

    def _mistakes(self, rule: Rule, now: Json) -> str:
        legend, classes = self.view.legend, rule.classes
        positive, negative = classes[rule.positive], classes[1 - rule.positive]
        hits, alarms = now["true_positives"], now["false_positives"]
        counts = [[hits, now["false_negatives"]], [alarms, now["true_negatives"]]]
        rates = [
            (say("Precision"), "precision", hits, hits + alarms),
            (say("Recall"), "recall", hits, sum(counts[0])),
            (say("False positive rate"), "false_positive_rate", alarms, sum(counts[1])),
        ]
        precision = Precision(self.view.spec)
        lines = [
            [
                escape(name),
                "%d/%d" % (part, whole),
                tag("b", score_text(False, now[key], precision=precision)),
            ]
            for name, key, part, whole in rates
        ]
        unit = say("Points") if self.view.plot else say("Rows")
        headings = [say("Positive: {label}", label=legend.name(positive)), unit, say("Rate")]
        return confusion_matrix(legend, [positive, negative], counts) + table(headings, lines)

    # Facts

    def _fact(self, name: str) -> Any:
        result = self.exact()
        roles = self.roles(result) if result else []
        if not roles:
            return None
        rule = Rule(self.view.state, result["classes"])
        return figures_at(result["sweeps"][roles[-1]], rule.least)[name]

    def fact_precision(self) -> Any:
        """Of the scored rows that are predicted positive, the share that are positive."""
        return self._fact("precision")

    def fact_recall(self) -> Any:
        """Of the scored rows that are positive, the share that are predicted positive."""
        return self._fact("recall")

    def fact_false_positive_rate(self) -> Any:
        """Of the scored rows that are negative, the share that are predicted positive."""
        return self._fact("false_positive_rate")

    def fact_true_positives(self) -> Any:
        """How many scored rows are positive and predicted positive."""
        return self._fact("true_positives")

    def fact_false_positives(self) -> Any:
        """How many scored rows are negative and predicted positive."""
        return self._fact("false_positives")

    def fact_false_negatives(self) -> Any:
        """How many scored rows are positive and predicted negative."""
        return self._fact("false_negatives")

    def fact_true_negatives(self) -> Any:
        """How many scored rows are negative and predicted negative."""
        return self._fact("true_negatives")

    def fact_roc_auc(self) -> Any:
        """The area under the ROC curve of the scored rows."""
        return self._fact("roc_auc")

    def fact_average_precision(self) -> Any:
        """The area under the precision-recall curve of the scored rows."""
        return self._fact("average_precision")
