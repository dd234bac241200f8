import pytest

from paperclass.learn.svm import train_svm
from tests.oracles import ANSWERS, sparse

PEER = ANSWERS["svm"]


@pytest.mark.parametrize("case", PEER["cases"])
@pytest.mark.parametrize(("epochs", "excess"), [(5, 0.03), (100, 0.001)])
def test_nears_the_optimum_that_scikit_learn_finds(case, epochs, excess):
    rows, c, intercept = list(map(sparse, PEER["rows"])), case["c"], case["intercept"]
    targets = [[0] if y else [] for y in PEER["positive"]]
    model = train_svm(rows, targets, features=8, labels=1, c=c, epochs=epochs, intercept=intercept)
    weights = [model.weights(f)[0] for f in range(8)] + [model.bias[0] / intercept]
    margins = [model.margins(row)[0] * (1 if y else -1) for row, y in zip(rows, targets)]
    objective = sum(w * w for w in weights) / 2 + c * sum(max(0, 1 - m) for m in margins)
    assert -1e-5 < objective / case["objective"] - 1 < excess
