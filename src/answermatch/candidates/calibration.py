"""Fitting a rulebook on some labelled pools, and checking it on the others before it is frozen."""

import dataclasses
import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from answermatch.candidates.construction import Constructor
from answermatch.candidates.decomposition import Case, answers_in, grade_answers, outcome_of
from answermatch.candidates.evaluation import first_error, trials
from answermatch.candidates.learning.vote import Vote
from answermatch.candidates.manifest import PARSER_VERSION
from answermatch.candidates.pool import Mode, Pool
from answermatch.candidates.rulebook import FORMAT, ROUTES, TIDY, Check, Route, Rulebook, Rules, route_of, usual_routes
from answermatch.candidates.selectors import Selector
from answermatch.candidates.selectors.learned import Learned, is_voter
from answermatch.candidates.selectors.plain import Majority
from answermatch.candidates.stopping import Stopping
from answermatch.errors import InputError
from answermatch.grader import Grader
from answermatch.stats.intervals import SIGNIFICANCE

MIN_QUESTIONS = 10
_LEAVE_ALONE: Rules = ()
_BY_RULE: tuple[Rules, ...] = (
    _LEAVE_ALONE,
    TIDY,
    (*TIDY, "repair"),
    (*TIDY, "repair", "guess"),
    (*TIDY, "prune"),
    (*TIDY, "repair", "prune"),
    (*TIDY, "repair", "guess", "prune"),
)


@dataclass(frozen=True, slots=True)
class _Tried:
    """One pool: whether the pick was right under each set of rules."""

    question: str
    route: Route
    right: dict[Rules, bool]
    pool: Pool | None
    """Kept where a vote is to be fitted, with whether each of its answers is right."""
    answers: dict[str | None, bool]


@dataclass(kw_only=True)
class Calibration:
    """Give it batches of labelled cases, then ask for the rulebook."""

    selector: Selector
    constructor: Constructor = field(default_factory=Constructor)
    grader: Grader = field(default_factory=Grader)
    holdout: float = 0.5
    """The share of questions kept for the check."""
    seed: int = 0
    stop_at: float | None = None
    """Fit on the samples that early stopping would take."""
    _tried: list[_Tried] = field(default_factory=list)
    _kinds: set[Mode] = field(default_factory=set)

    def __post_init__(self) -> None:
        if not 0 < self.holdout < 1:
            raise InputError(f"the holdout must be a share between 0 and 1, not {self.holdout}")
        if self.stop_at is not None:
            Stopping(self.stop_at, self.selector)

    def run(self, cases: Sequence[Case]) -> list[str | None]:
        """Try every set of rules on each case. Gives each case's error, if it has one."""
        if self.stop_at is not None:
            stopping = Stopping(self.stop_at, self._picker)
            cases = [replace(case, pool=stopping.replay(case.pool)) for case in cases]
        routes = [route_of(case.pool, self.constructor.rulebook.cap) for case in cases]
        errors: list[str | None] = [None] * len(cases)
        for route in dict.fromkeys(routes):
            indices = [index for index, own in enumerate(routes) if own == route]
            for index, error in zip(indices, self._try([cases[at] for at in indices], route), strict=True):
                errors[index] = error
        return errors

    @property
    def _picker(self) -> Selector:
        """The rules of construction are chosen before there are any weights."""
        return Majority() if isinstance(self.selector, Learned) else self.selector

    def _try(self, cases: Sequence[Case], route: Route) -> list[str | None]:
        plans, pools = self._plans(route), [case.pool for case in cases]
        by_plan = [trials(pools, self._picker, self._under(route, rules), None) for rules in plans]
        by_case = list(zip(*by_plan, strict=True))
        graded = grade_answers(cases, [answers_in(found) for found in by_case], self.grader)
        errors = [first_error(found, verdicts) for found, verdicts in zip(by_case, graded, strict=True)]
        for case, found, verdicts, error in zip(cases, by_case, graded, errors, strict=True):
            if error is None:
                right = {rules: outcome_of(trial, verdicts).correct for rules, trial in zip(plans, found, strict=True)}
                question = case.pool.task.question or repr(case.question or len(self._tried))
                answers: dict[str | None, bool] = {answer: verdict.correct for answer, verdict in verdicts.items()}
                self._tried.append(
                    _Tried(question, route, right, case.pool if is_voter(self.selector) else None, answers)
                )
                self._kinds.add(case.pool.task.kind)
        return errors

    def _plans(self, route: Route) -> list[Rules]:
        """In order of preference: the built-in rules stand unless others do better, and a model must earn its cost."""
        usual = tuple(rule for rule in usual_routes()[route] if rule != "regenerate")
        with_model = [(*usual, "regenerate")] if self.constructor.model and not route.startswith("all") else []
        # A candidate that is merged into another takes its evidence with it.
        unwanted = "compact" if isinstance(self.selector, Learned) else ""
        plans = [tuple(rule for rule in plan if rule != unwanted) for plan in (usual, *_BY_RULE, *with_model)]
        return list(dict.fromkeys(plans))  # type: ignore[arg-type]

    def _under(self, route: Route, rules: Rules) -> Constructor:
        book = replace(self.constructor.rulebook, routes={route: rules})
        return dataclasses.replace(self.constructor, rulebook=book)

    def rulebook(self, selector_name: str | None = None) -> Rulebook:
        fitting, checking = self._split()
        routes = self._fit(fitting)
        check = _check(routes, checking, len({each.question for each in fitting}))
        record = f"on {check.checked_on:,} held-out questions it won {check.wins:,} and lost {check.losses:,}"
        if check.wins > check.losses and check.constructed > check.base:
            sure = check.p_value < SIGNIFICANCE
            note = (
                f"Construction helps: {record}." if sure else f"Construction may help: {record}, which could be chance."
            )
        else:
            routes = dict.fromkeys(ROUTES, _LEAVE_ALONE)
            note = f"Construction does not help here: {record}. This rulebook leaves every pool alone."
        vote = self._vote(routes)
        return Rulebook(
            format=FORMAT if vote else 1,
            vote=vote,
            cap=self.constructor.rulebook.cap,
            routes=routes,
            kind=next(iter(self._kinds)) if len(self._kinds) == 1 else None,
            selector=selector_name,
            parser=PARSER_VERSION,
            check=check,
            note=note,
        )

    def _vote(self, routes: dict[Route, Rules]) -> Vote | None:
        """Fitted on the pools as these routes construct them."""
        from answermatch.candidates.learning.fitting import example, fit_vote

        constructor = Constructor(rulebook=replace(self.constructor.rulebook, routes=routes))
        order = sorted({each.question for each in self._tried}, key=self._draw)
        numbers = {question: number for number, question in enumerate(order)}
        found = [
            example(constructor.construct(each.pool), each.answers, numbers[each.question])
            for each in self._tried
            if each.pool
        ]
        if examples := [each for each in found if each]:
            return fit_vote(examples, len(found) - len(examples), self.stop_at)
        if isinstance(self.selector, Learned):
            raise InputError("no candidate has an answer to learn from; --kind sets the answer mode")
        return None

    def _split(self) -> tuple[list[_Tried], list[_Tried]]:
        """By question, so that no question's pools stand on both sides."""
        questions = sorted({each.question for each in self._tried}, key=self._draw)
        if len(questions) < MIN_QUESTIONS:
            raise InputError(
                f"calibration needs pools with references for at least {MIN_QUESTIONS} questions, "
                f"and {len(questions)} are usable"
            )
        held = set(questions[: min(len(questions) - 1, max(1, round(len(questions) * self.holdout)))])
        return [t for t in self._tried if t.question not in held], [t for t in self._tried if t.question in held]

    def _draw(self, question: str) -> bytes:
        return hashlib.sha256(f"{self.seed} {question}".encode(errors="replace")).digest()

    def _fit(self, fitting: Sequence[_Tried]) -> dict[Route, Rules]:
        points: defaultdict[Route, Counter[Rules]] = defaultdict(Counter)
        for each in fitting:
            points[each.route].update(each.right)
        return {route: max(self._plans(route), key=points[route].__getitem__) for route in ROUTES}


def _check(routes: dict[Route, Rules], checking: Sequence[_Tried], fitted_on: int) -> Check:
    from answermatch.stats.paired import paired_test

    after = [each.right[routes[each.route]] for each in checking]
    before = [each.right[_LEAVE_ALONE] for each in checking]
    test = paired_test(after, before, clusters=[each.question for each in checking])
    shares = sum(before) / len(before), sum(after) / len(after)
    return Check(fitted_on, test.questions, *shares, test.wins, test.losses, test.p_value)
