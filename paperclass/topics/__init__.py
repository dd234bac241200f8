"""Research topics. `model` says what every method offers, and `fused` is the default.

The rest is the paper of Nguyen and Shirai: `features`; `decision`; `stage` and `cascade`, the
model of `binary` and `backoff`; and `single`, that of `mlknn` and `bayes`.
"""
