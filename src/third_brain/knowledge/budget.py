"""One dream's allowance of requests to the language model."""

from typing import TypeVar

from pydantic import BaseModel

from third_brain.errors import ModelUnavailable
from third_brain.knowledge.views import Report
from third_brain.models.language import LanguageModel
from third_brain.models.prompts import render

Answer = TypeVar("Answer", bound=BaseModel)
_PROMPTS = "third_brain.knowledge.prompts"


class Budget:
    def __init__(self, model: LanguageModel | None, requests: int, preamble: str, report: Report) -> None:
        self._model = model
        self._preamble = preamble
        self._report = report
        self.left = requests if model else 0
        self._kept_for_articles = requests // 2

    @classmethod
    def none(cls) -> "Budget":
        return cls(None, 0, "", Report())

    def ask(self, shape: type[Answer], task: str, material: object) -> Answer | None:
        """The model's answer, or None when the caller must do without. One failure ends the night's requests."""
        if self._model is None or self.left <= 0:
            return None
        self.left -= 1
        self._report.model_requests += 1
        instructions = render(_PROMPTS, f"{task}.j2", preamble=self._preamble)
        try:
            return self._model.extract(shape, instructions, render(_PROMPTS, "material.j2", material=material))
        except ModelUnavailable as error:
            self.left = 0
            self._report.caveats.append(f"{error} The dream went on without it.")
            return None

    def ask_if_ample(self, shape: type[Answer], task: str, material: object) -> Answer | None:
        """For work that could use up any budget, and must leave half of it for the articles."""
        return self.ask(shape, task, material) if self.left > self._kept_for_articles else None
