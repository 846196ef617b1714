"""Gemini, through google-genai."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from google import genai
from google.genai import errors, types

from third_brain.models.provider import Completion, Declined, Refusal, Request, ToolCall, seconds_in

logger = logging.getLogger(__name__)

_SHORTEST_DEADLINE = 10  # the SDK sends its time-out along, and Gemini refuses a shorter one
_DAILY_QUOTA_PAUSE = 3600


class Gemini:
    def __init__(self, key: str, base_url: str | None) -> None:
        self._client = genai.Client(api_key=key, vertexai=False, http_options=types.HttpOptions(base_url=base_url))

    def complete(self, request: Request) -> Completion:
        with _refusals():
            response = self._client.models.generate_content(
                model=request.model, contents=_contents(request), config=_config(request)
            )
        logger.info("%s answered as %s", request.model, response.model_version)
        return _completion(response)

    def check(self, model: str, seconds: float) -> None:
        with _refusals():
            self._client.models.get(
                model=model, config=types.GetModelConfig(http_options=_http_options(model, seconds))
            )

    def close(self) -> None:
        self._client.close()


def _http_options(model: str, seconds: float) -> types.HttpOptions:
    # The SDK asks the stable API, which knows no aliases and no previews.
    version = "v1beta" if re.search(r"-(?:latest|preview|exp)\b", model) else None
    return types.HttpOptions(timeout=round(max(seconds, _SHORTEST_DEADLINE) * 1000), api_version=version)


def _contents(request: Request) -> list[types.Content]:
    media = [types.Part.from_bytes(data=item.data, mime_type=item.mime_type) for item in request.media]
    words = [types.Part(text=request.prompt)] if request.prompt else []
    contents: list[types.Content] = [types.Content(role="user", parts=[*media, *words])]
    for past in request.rounds:
        answers = [
            types.Part(function_response=types.FunctionResponse(id=call.id, name=call.name, response=dict(result)))
            for call, result in zip(past.completion.calls, past.results, strict=True)
        ]
        contents += [past.completion.original, types.Content(role="user", parts=answers)]
    return contents


def _config(request: Request) -> types.GenerateContentConfig:
    functions = [
        types.FunctionDeclaration(name=tool.name, description=tool.description, parameters_json_schema=tool.schema)
        for tool in request.tools
    ]
    # Flash-Lite hardly thinks by default, and models before Gemini 3 know no levels.
    keeps_default = "flash-lite" in request.model or request.model.startswith("gemini-2")
    return types.GenerateContentConfig(
        http_options=_http_options(request.model, request.seconds),
        system_instruction=request.instructions or None,
        response_mime_type="application/json" if request.schema else None,
        response_json_schema=request.schema,
        tools=[types.Tool(function_declarations=functions)] if functions else None,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        thinking_config=None if keeps_default else types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW),
    )


def _completion(response: types.GenerateContentResponse) -> Completion:
    if response.prompt_feedback and response.prompt_feedback.block_reason:
        raise Declined(response.prompt_feedback.block_reason.value)
    if not response.candidates:
        raise ValueError("no candidates")
    candidate = response.candidates[0]
    if candidate.finish_reason and candidate.finish_reason != types.FinishReason.STOP:
        raise Declined(candidate.finish_reason.value)
    parts = (candidate.content and candidate.content.parts) or []
    calls = (part.function_call for part in parts if part.function_call)
    used = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    return Completion(
        text="".join(part.text for part in parts if part.text and not part.thought),
        tokens=(used.prompt_token_count or 0, (used.candidates_token_count or 0) + (used.thoughts_token_count or 0)),
        calls=tuple(ToolCall(call.id, call.name or "", call.args or {}) for call in calls),
        original=candidate.content,
    )


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except errors.APIError as error:
        is_bad_key = "API_KEY_INVALID" in str(error.details)  # which comes as a 400
        raise Refusal(401 if is_bad_key else error.code, error.message or "", _retry_after(error)) from None


def _retry_after(error: errors.APIError) -> float | None:
    if "PerDay" in str(error.details):  # such a quota may still advertise a short delay
        return _DAILY_QUOTA_PAUSE
    match error.details:
        case {"error": {"details": list(details)}}:
            return next((seconds_in(detail["retryDelay"]) for detail in details if "retryDelay" in detail), None)
    return None
