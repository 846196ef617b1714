"""Logistic regression over a message's embedding and its wording, fitted once per user on the starting examples."""

import hashlib
import io
import logging
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import platformdirs

from third_brain.conversation.reading import wording
from third_brain.conversation.reading.starting import FOLDER, sections
from third_brain.files import write_atomically
from third_brain.models.embeddings import Embeddings, Vectors

logger = logging.getLogger(__name__)

Scores = dict[str, float]  # log odds, by label
_FIELDS = ("route", "type", "domain")
# How far each kind of evidence is trusted, chosen by cross-validation on the starting examples.
_MEANING, _MARK, _WORD, _FIT = 3.0, 1.0, 1.0, 1.5


@dataclass(frozen=True)
class Guess:
    scores: dict[str, Scores]  # by field
    topics: dict[str, float]  # similarity to each broad topic
    vector: "Vectors | None"


class Classifier:
    """With no embeddings it goes by wording alone."""

    def __init__(self, embeddings: Embeddings | None) -> None:
        self._embeddings = embeddings
        self._lock = threading.Lock()
        self._fitted: Mapping[str, Any] = {}
        self._columns: dict[str, int] = {}

    def guess(self, text: str) -> Guess:
        """Raises ModelUnavailable."""
        vector = self._embeddings.one(text) if self._embeddings else None
        fitted = self._load()
        row = _row(text, vector, self._columns)
        scores = {
            field: _named(fitted[f"{field} labels"], fitted[f"{field} weights"] @ row + fitted[f"{field} bias"])
            for field in _FIELDS
        }
        topics: dict[str, float] = {}
        if vector is not None:
            nearest_last = sorted(
                zip((fitted["topics"] @ vector).tolist(), fitted["topic labels"].tolist(), strict=True)
            )
            topics = {name: similarity for similarity, name in nearest_last}
        return Guess(scores, topics, vector)

    def _load(self) -> Mapping[str, Any]:
        with self._lock:
            if not self._fitted:
                path = platformdirs.user_cache_path("third-brain") / "reader" / f"{self._fingerprint()}.npz"
                try:
                    self._fitted = dict(np.load(io.BytesIO(path.read_bytes())))
                except (OSError, EOFError, ValueError, BadZipFile):
                    self._fitted = _fit(self._embeddings)
                    _keep(path, self._fitted)
                self._columns = {name: place for place, name in enumerate(self._fitted["features"].tolist())}
            return self._fitted

    def _fingerprint(self) -> str:
        sources = [*sorted(FOLDER.glob("*.txt")), Path(wording.__file__), Path(__file__)]
        name = self._embeddings.name if self._embeddings else ""
        return hashlib.sha256(b"".join([name.encode(), *map(Path.read_bytes, sources)])).hexdigest()[:24]


def examples() -> list[tuple[str, dict[str, str]]]:
    """Each starting example, with its label for the fields that it teaches."""
    requests = [
        (text, {"route": route}) for route, texts in sections(FOLDER / "requests.txt").items() for text in texts
    ]
    return requests + [
        (text, dict(zip(_FIELDS, ["capture", *heading.split()], strict=True)))
        for heading, texts in sections(FOLDER / "thoughts.txt").items()
        for text in texts
    ]


def _fit(embeddings: Embeddings | None) -> dict[str, Any]:
    from scipy.sparse import csr_array
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    texts, labels = zip(*examples(), strict=True)
    columns = {name: place for place, name in enumerate(sorted(set().union(*map(wording.features, texts))))}
    vectors: Sequence[Vectors | None] = list(embeddings.many(texts)) if embeddings else [None] * len(texts)
    rows = np.array([_row(text, vector, columns) for text, vector in zip(texts, vectors, strict=True)])
    fitted: dict[str, Any] = {"features": np.array(list(columns))}
    for field in _FIELDS:
        taught = [place for place, label in enumerate(labels) if field in label]
        model = LogisticRegression(C=_FIT, class_weight="balanced", max_iter=500)
        with threadpool_limits(1):  # on a problem this small, more threads take twice as long
            model.fit(csr_array(rows[taught]), [labels[place][field] for place in taught])
        weights, bias = model.coef_, model.intercept_
        if len(model.classes_) == 2:  # it gives only the second label's odds
            weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
        fitted |= {f"{field} labels": model.classes_, f"{field} weights": weights, f"{field} bias": bias}
    if embeddings:
        described = [(name, line) for name, lines in sections(FOLDER / "topics.txt").items() for line in lines]
        names, lines = zip(*described, strict=True)
        fitted |= {"topic labels": np.array(names), "topics": embeddings.many(lines)}
    return fitted


def _row(text: str, vector: "Vectors | None", columns: Mapping[str, int]) -> Vectors:
    row = np.zeros(len(columns), np.float32)
    for name in wording.features(text) & columns.keys():
        row[columns[name]] = _MARK if name.startswith("<") else _WORD
    return row if vector is None else np.concatenate([row, _MEANING * vector])


def _named(labels: Any, values: Any) -> Scores:
    return dict(zip(labels.tolist(), values.tolist(), strict=True))


def _keep(path: Path, fitted: Mapping[str, Any]) -> None:
    packed = io.BytesIO()
    np.savez(packed, **fitted)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, packed.getvalue())
    except OSError as error:
        logger.warning("The reader cannot be cached, so it will be fitted at each start: %s", error)
