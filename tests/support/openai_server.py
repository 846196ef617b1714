"""A loopback stand-in for OpenRouter, or for a keyless server such as Ollama, which refuses what they refuse."""

import base64
import json

from tests.support import model_server as faults
from tests.support.model_habits import vector
from tests.support.model_server import Fault, ModelServer, Refused, Seen

KEY = "sk-or-v1-stand-in-key-0123456789abcdef"
DIMENSIONS = {"openai/text-embedding-3-small": 1536, "nomic-embed-text": 768}
REASONING = [{"type": "reasoning.encrypted", "data": "signed thinking", "format": "google-gemini-v1"}]


class OpenAIServer(ModelServer):
    def __init__(self, is_openrouter=True):
        super().__init__()
        self.is_openrouter = is_openrouter
        self.base_url = f"{self.url}/api/v1"

    @property
    def variables(self):
        return {"OPENROUTER_API_KEY": KEY, "OPENROUTER_BASE_URL": self.base_url}

    def respond(self, method, path, headers, body):
        route = (method, path.removeprefix("/api/v1"))
        if route == ("GET", "/models"):
            return {"data": []}
        if self.is_openrouter and headers.get("Authorization") != f"Bearer {KEY}":
            raise _error(401, "No auth credentials found")
        if route == ("GET", "/key") and self.is_openrouter:
            return {"data": {"limit": None}}
        if route == ("POST", "/embeddings"):
            return self._embed(body)
        if route == ("POST", "/chat/completions"):
            return self._chat(body)
        raise _error(404, "Not found")

    def _embed(self, body):
        texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
        tokens = [len(text.encode()) // 4 + 1 for text in texts]
        if body["model"] not in DIMENSIONS:
            raise _error(404, "No such model")
        if not (texts and all(texts)) or len(texts) > 2048 or max(tokens) > 8192 or sum(tokens) > 300_000:
            raise _error(400, "The input is empty or too long")
        if fault := self.answer_to(Seen("embedding", body["model"], body, texts=texts)):
            return _faulty(fault)
        data = [{"index": n, "embedding": vector(text, DIMENSIONS[body["model"]])} for n, text in enumerate(texts)]
        # The order is not promised, and some routed models answer base64 requests with nothing.
        return {
            "data": data[::-1] if body["encoding_format"] == "float" else [],
            "usage": {"prompt_tokens": sum(tokens)},
        }

    def _chat(self, body):
        if self.is_openrouter and "/" not in body["model"]:
            raise _error(400, f"{body['model']} is not a valid model ID")
        seen = _seen(body)
        answer = self.answer_to(seen)
        if isinstance(answer, Fault):
            return _faulty(answer)
        message = {"role": "assistant", "content": answer}
        if not isinstance(answer, str):
            functions = ({"name": call.name, "arguments": json.dumps(call.arguments)} for call in answer)
            numbered = enumerate(functions, len(seen.results))
            calls = [{"id": f"call-{n}", "type": "function", "function": function} for n, function in numbered]
            message |= {"content": None, "tool_calls": calls, "reasoning_details": REASONING}
        used = {"prompt_tokens": len(seen.instructions + seen.prompt) // 4, "completion_tokens": len(str(message)) // 4}
        return {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}], "usage": used}


def _seen(body):
    said = {
        role: [it for it in body["messages"] if it["role"] == role] for role in ("system", "user", "assistant", "tool")
    }
    calls = [call["id"] for message in said["assistant"] for call in message["tool_calls"]]
    if calls != [message["tool_call_id"] for message in said["tool"]]:
        raise _error(400, "Each tool call needs its result")
    if any(message.get("reasoning_details") != REASONING for message in said["assistant"]):
        raise _error(400, "Function call is missing a thought_signature")
    content = said["user"][0]["content"]
    parts = [{"text": content}] if isinstance(content, str) else content
    addresses = [part["image_url"]["url"] for part in parts if "image_url" in part]
    return Seen(
        "chat",
        body["model"],
        body,
        instructions="".join(message["content"] for message in said["system"]),
        prompt="".join(part.get("text", "") for part in parts),
        schema=body.get("response_format", {}).get("json_schema", {}).get("schema"),
        tools=[tool["function"]["name"] for tool in body.get("tools", ())],
        results=[json.loads(message["content"]) for message in said["tool"]],
        media=[(kind[5:], base64.b64decode(data)) for kind, data in (it.split(";base64,") for it in addresses)],
    )


def _faulty(fault):
    if fault == faults.ERROR_INSIDE_200:
        return {"error": {"code": 502, "message": "The provider returned an error"}}
    if fault == faults.CUT_SHORT:
        return {"choices": [{"message": {"role": "assistant", "content": '{"rou'}, "finish_reason": "length"}]}
    if fault == faults.QUOTA:
        raise _error(429, "Rate limit exceeded", {"Retry-After": "2"})
    raise _error(402, "Insufficient credits") if fault == faults.DAILY_QUOTA else _error(500, "Internal error")


def _error(code, message, headers=None):
    return Refused(code, {"error": {"code": code, "message": message}}, headers)
