"""Turning thoughts into what the index stores."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from third_brain.models.embeddings import Vectors
from third_brain.search import keywords, passages
from third_brain.search.traits import traits_of
from third_brain.store import index as stored
from third_brain.store.index import Wording

_TOPIC_WEIGHT = 0.8  # a little less than one mention
_PASSAGES_A_REQUEST = 512


def of_keywords(wordings: Sequence[Wording]) -> list[dict[str, Any]]:
    entries = []
    for wording in wordings:
        weights = keywords.weights(passages.split(wording.content))
        topics = dict.fromkeys(keywords.terms(" ".join(wording.topics)), _TOPIC_WEIGHT)
        entries.append(stored.keywords_entry(wording, topics | weights, traits_of(wording.content, len(weights))))
    return entries


def of_vectors(wordings: Sequence[Wording], embed: Callable[[Sequence[str]], Vectors]) -> list[dict[str, Any]]:
    """Raises ModelUnavailable."""
    import numpy as np

    each = [passages.for_embedding(wording.content) for wording in wordings]
    texts = [passage for own in each for passage in own]
    starts = range(0, len(texts), _PASSAGES_A_REQUEST)
    vectors = np.concatenate([embed(texts[start : start + _PASSAGES_A_REQUEST]) for start in starts])
    bounds = pairwise(accumulate(map(len, each), initial=0))
    return [stored.vectors_entry(it, vectors[start:end]) for it, (start, end) in zip(wordings, bounds, strict=True)]
