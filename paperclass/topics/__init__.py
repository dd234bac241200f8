"""Research topics. `model` says what every method offers, and `fused` is the default.

The rest is the paper of Nguyen and Shirai:

features                  a paper's counts, and the feature sets
stage, cascade            calibrated SVMs, tried in turn: the model of `binary` and `backoff`
single                    one classifier: the model of `mlknn` and `bayes`
decision                  probabilities to labels
"""
