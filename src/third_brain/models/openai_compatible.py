"""OpenRouter, Ollama and other servers that speak OpenAI's protocol, through the openai SDK."""

import base64
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import openai

from third_brain.models.provider import Completion, Declined, Embedded, Media, Refusal, Request, ToolCall, seconds_in


class OpenAICompatible:
    def __init__(self, key: str, base_url: str, check_path: str) -> None:
        self._client = openai.OpenAI(api_key=key, base_url=base_url, max_retries=0)
        self._check_path = check_path

    def complete(self, request: Request) -> Completion:
        with _refusals():
            response = self._client.chat.completions.create(
                model=request.model, messages=_messages(request), timeout=request.seconds, **_options(request)
            )
        body = _without_error(response.to_dict(warnings=False))
        choice = _without_error(body["choices"][0])
        if choice.get("finish_reason") in ("length", "content_filter"):
            raise Declined(choice["finish_reason"])
        message = choice["message"]
        calls = tuple(
            ToolCall(call["id"], call["function"]["name"], dict(json.loads(call["function"]["arguments"] or "{}")))
            for call in message.get("tool_calls") or ()
        )
        return Completion(message.get("content") or "", _tokens(body), calls, message)

    def embed(self, model: str, texts: Sequence[str], seconds: float) -> Embedded:
        with _refusals():
            # Some routed models answer the SDK's default, base64, with nothing.
            response = self._client.embeddings.create(
                model=model, input=list(texts), encoding_format="float", timeout=seconds
            )
        body = _without_error(response.to_dict(warnings=False))
        by_index = {item["index"]: item["embedding"] for item in body["data"]}
        return Embedded([by_index[index] for index in range(len(texts))], _tokens(body))

    def check(self, model: str, seconds: float) -> None:
        with _refusals():
            self._client.get(self._check_path, cast_to=object, options={"timeout": seconds})

    def close(self) -> None:
        self._client.close()


def _messages(request: Request) -> list[Any]:
    words = [{"type": "text", "text": request.prompt}] if request.prompt else []  # some models refuse an empty part
    parts = [*map(_part, request.media), *words]
    messages = [
        {"role": "system", "content": request.instructions},
        {"role": "user", "content": parts if request.media else request.prompt},
    ]
    for past in request.rounds:
        messages.append(past.completion.original)
        messages += (
            {"role": "tool", "tool_call_id": call.id, "content": json.dumps(result, ensure_ascii=False)}
            for call, result in zip(past.completion.calls, past.results, strict=True)
        )
    return messages


def _part(media: Media) -> dict[str, Any]:
    address = f"data:{media.mime_type};base64,{base64.b64encode(media.data).decode()}"
    if media.mime_type.startswith("image/"):
        return {"type": "image_url", "image_url": {"url": address}}
    return {
        "type": "file",
        "file": {"filename": media.mime_type.replace("application/", "file."), "file_data": address},
    }


def _options(request: Request) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if request.schema:
        options["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": "answer", "schema": request.schema},
        }
    if request.tools:
        functions = ({"name": it.name, "description": it.description, "parameters": it.schema} for it in request.tools)
        options["tools"] = [{"type": "function", "function": function} for function in functions]
    return options


def _without_error(body: dict[str, Any]) -> dict[str, Any]:
    """OpenRouter reports some errors inside an HTTP 200."""
    if error := body.get("error"):
        code = error.get("code")
        raise Refusal(code if isinstance(code, int) else 500, str(error.get("message")))
    return body


def _tokens(body: Mapping[str, Any]) -> tuple[int, int]:
    used = body.get("usage") or {}
    return used.get("prompt_tokens") or 0, used.get("completion_tokens") or 0


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except openai.APITimeoutError:
        raise TimeoutError from None
    except openai.APIStatusError as error:
        if error.status_code == 403 and "flagged" in error.message:  # OpenRouter's moderation
            raise Declined("moderation") from None
        raise Refusal(error.status_code, error.message, seconds_in(error.response.headers.get("retry-after"))) from None
