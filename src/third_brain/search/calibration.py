"""Putting any embedder's cosines on one scale, that of the default model, so that one set of thresholds serves."""

from contextlib import suppress
from typing import NamedTuple

from third_brain.config import LOCAL_EMBEDDER
from third_brain.errors import ModelUnavailable
from third_brain.models.embeddings import Embeddings
from third_brain.store import state
from third_brain.store.database import Database

# Each question is answered by the thought beside it, and by none of the others.
PROBES = {
    "What is wrong with the car?": "The brakes squeal and the left headlight is out",
    "Which films did I want to see?": "Watch Arrival and the new Miyazaki",
    "Where are we staying in Lisbon?": "Booked the Alfama guesthouse for the Portugal trip",
    "What did the doctor say?": "Blood pressure is fine, come back in six months",
    "Any present ideas for Mum?": "Get her a silk scarf for her birthday",
    "What bills are unpaid?": "Pay the electricity invoice",
    "Why was the website down?": "The outage came from an expired certificate on the server",
    "What should I plant?": "Sow tomatoes and basil in April",
    "How much is the rent?": "The landlord wants 1,200 a month for the flat",
    "Who is joining the team?": "We hired Priya as our new designer",
    "What was the soup recipe?": "Simmer lentils with carrots, cumin and stock",
    "When is the school concert?": "The children's choir performs on Thursday evening",
}
_SMALLEST_GAP = 2  # standard deviations of the unrelated pairs


class Scale(NamedTuple):
    """An embedder's mean cosines on the probes."""

    unrelated: float
    related: float

    def similarity(self, cosine: float) -> float:
        if cosine > self.related:
            return DEFAULT.related + (cosine - self.related) * (1 - DEFAULT.related) / (1 - self.related)
        slope = (DEFAULT.related - DEFAULT.unrelated) / (self.related - self.unrelated)
        return DEFAULT.related + (cosine - self.related) * slope


DEFAULT = Scale(0.054, 0.393)


class Scales:
    """Measures each embedder once, and keeps the result with the brain."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known = {LOCAL_EMBEDDER: DEFAULT}

    def stored(self, model: str) -> Scale | None:
        if model not in self._known and (kept := state.get(self._database, f"scale:{model}")):
            self._known[model] = Scale(*kept)
        return self._known.get(model)

    def prefetch(self, embeddings: Embeddings) -> None:
        if self.stored(embeddings.name) is None:
            embeddings.prefetch(*PROBES, *PROBES.values())

    def of(self, embeddings: Embeddings) -> Scale:
        if embeddings.name not in self._known:
            with suppress(ModelUnavailable):
                self._known[embeddings.name] = scale = measure(embeddings)
                state.settle(self._database, **{f"scale:{embeddings.name}": scale})
        return self._known.get(embeddings.name, DEFAULT)


def measure(embeddings: Embeddings) -> Scale:
    import numpy as np

    questions, thoughts = np.split(embeddings.promptly(*PROBES, *PROBES.values()), 2)
    cosines = questions @ thoughts.T
    unrelated = cosines[~np.eye(len(PROBES), dtype=bool)]
    scale = Scale(float(unrelated.mean()), float(cosines.diagonal().mean()))
    # A model that cannot tell the probes apart gives no scale.
    return scale if scale.related - scale.unrelated > _SMALLEST_GAP * unrelated.std() else DEFAULT
