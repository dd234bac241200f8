"""What independent implementations answered; fixtures/oracles/record.py asked them."""

import json
from pathlib import Path

ANSWERS = json.loads((Path(__file__).parents[1] / "fixtures/oracles/answers.json").read_bytes())


def sparse(values):
    """A dense list of values as a learner's row."""
    return [f for f, value in enumerate(values) if value], [value for value in values if value]
