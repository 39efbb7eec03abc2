import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from answermatch.match.estimate import Weights
from answermatch.match.estimate.fitting import FOLDS, Example, cross_validate, fit_weights, folds


def example(label, group, **features):
    return Example(label, group, False, 0.99, features)


def test_from_zero_it_is_ridge_logistic_regression():
    chance = np.random.default_rng(0)
    table = chance.normal(size=(300, 2))
    labels = (table @ [2, -1] + chance.normal(size=300) > 0).astype(int)
    examples = [example(label, at, a=a, b=b) for at, (label, (a, b)) in enumerate(zip(labels, table, strict=True))]
    expected = LogisticRegression(C=1 / 1.5, fit_intercept=False, tol=1e-8).fit(table, labels).coef_[0]
    assert list(fit_weights(examples, Weights({"a": 0, "b": 0})).values.values()) == pytest.approx(expected, abs=0.002)


def test_a_weight_that_no_row_bears_on_keeps_its_value():
    fitted = fit_weights([example(1, at, a=1) for at in range(50)], Weights({"a": 0, "b": 1.25}))
    assert fitted.values["a"] > 1
    assert fitted.values["b"] == 1.25


def test_a_question_is_never_scored_by_weights_that_saw_it():
    examples = [example(1, group, **{f"only_{group}": 1}) for group in range(10) for _ in range(30)]
    assert set(cross_validate(examples, Weights({f"only_{group}": 0 for group in range(10)}))) == {0.5}


def test_every_fold_has_rows_that_teach():
    examples = [Example(1, f"sure {at}", True, 1.0, None) for at in range(40)]
    examples += [example(1, at, a=1) for at in range(FOLDS)]
    assert sorted(folds(examples)[-FOLDS:]) == list(range(FOLDS))
