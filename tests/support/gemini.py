"""A loopback stand-in for Gemini's generateContent, which refuses what Gemini refuses."""

import base64
import re

from tests.support import model_server as faults
from tests.support.model_server import Fault, ModelServer, Refused, Seen

KEY = "AQ.stand-in-gemini-key-0123456789"
MODELS = ("gemini-3.5-flash-lite", "gemini-3.8-flash", "gemini-4-hydrogen", "gemini-helium")
ALIASES = ("gemini-flash-latest", "gemini-flash-lite-latest", "gemini-pro-latest")
SIGNATURE = b"\xfb\xff signed thinking"
_MEDIA = re.compile(r"audio/(?:wav|mp3|aiff|aac|ogg|opus|flac)|image/(?:png|jpeg|webp|heic|heif)|application/pdf")


class Gemini(ModelServer):
    @property
    def variables(self):
        return {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": self.url}

    def respond(self, method, path, headers, body):
        if headers.get("x-goog-api-key") != KEY:
            raise _error(400, "INVALID_ARGUMENT", "API key not valid.", {"reason": "API_KEY_INVALID"})
        if int(headers.get("X-Server-Timeout", 10)) < 10:
            raise _invalid("The deadline is too short.")
        found = re.fullmatch(r"/v1(?:beta)?/models/([^:]+)(:generateContent)?", path)
        known = (*MODELS, *ALIASES) if path.startswith("/v1beta/") else MODELS
        if not found or found[1] not in known or (method == "POST") != bool(found[2]):
            raise _error(404, "NOT_FOUND", f"{path} is not found.")
        if method == "GET":
            return {"name": f"models/{found[1]}"}
        seen = _seen(found[1], body)
        answer = self.answer_to(seen)
        return _faulty(answer) if isinstance(answer, Fault) else _response(seen, answer)


def _seen(model, body):
    config, contents = body.get("generationConfig", {}), body["contents"]
    if config.get("responseJsonSchema") and config.get("responseMimeType") != "application/json":
        raise _invalid("A response schema needs application/json.")
    if not all(content.get("parts") for content in contents):
        raise _invalid("contents.parts must not be empty.")
    inline = [part["inlineData"] for part in contents[0]["parts"] if "inlineData" in part]
    media = [(item.get("mime_type") or item["mimeType"], base64.urlsafe_b64decode(item["data"])) for item in inline]
    if not all(_MEDIA.fullmatch(mime_type) for mime_type, _ in media):
        raise _invalid("Unsupported MIME type.")
    return Seen(
        "chat",
        model,
        body,
        instructions=_text(body.get("systemInstruction", {"parts": []})),
        prompt=_text(contents[0]),
        schema=config.get("responseJsonSchema"),
        tools=[function["name"] for tool in body.get("tools", ()) for function in tool["functionDeclarations"]],
        results=[it for pair in zip(contents[1::2], contents[2::2], strict=True) for it in _results(*pair)],
        media=media,
    )


def _results(asked, answered):
    calls = [part for part in asked["parts"] if "functionCall" in part]
    if base64.urlsafe_b64decode(calls[0].get("thoughtSignature", "")) != SIGNATURE:
        raise _invalid("Function call is missing a thought_signature.")
    responses = [part["functionResponse"] for part in answered["parts"]]
    expected = [(call["functionCall"]["id"], call["functionCall"]["name"]) for call in calls]
    if [(it.get("id"), it["name"]) for it in responses] != expected:
        raise _invalid("Function responses must match the calls.")
    return [it["response"] for it in responses]


def _text(content):
    return "".join(part.get("text", "") for part in content["parts"])


def _response(seen, answer):
    if isinstance(answer, str):
        parts = [{"text": answer}]
    else:
        numbered = enumerate(answer, len(seen.results))
        parts = [{"functionCall": {"id": f"call-{n}", "name": it.name, "args": it.arguments}} for n, it in numbered]
        parts[0]["thoughtSignature"] = base64.b64encode(SIGNATURE).decode()
    return {
        "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}],
        "usageMetadata": {
            "promptTokenCount": len(seen.instructions + seen.prompt) // 4,
            "candidatesTokenCount": len(str(parts)) // 4,
        },
        "modelVersion": seen.model,
    }


def _faulty(fault):
    if fault == faults.ERROR_INSIDE_200:
        return {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}
    if fault == faults.CUT_SHORT:
        content = {"role": "model", "parts": [{"text": '{"rou'}]}
        return {"candidates": [{"content": content, "finishReason": "MAX_TOKENS"}]}
    if fault == faults.SERVER_ERROR:
        raise _error(500, "INTERNAL", "An internal error has occurred.")
    quota = f"GenerateRequestsPer{'Day' if fault == faults.DAILY_QUOTA else 'Minute'}PerProjectPerModel-FreeTier"
    raise _error(
        429, "RESOURCE_EXHAUSTED", "Quota exceeded.", {"violations": [{"quotaId": quota}]}, {"retryDelay": "2s"}
    )


def _invalid(message):
    return _error(400, "INVALID_ARGUMENT", message)


def _error(code, status, message, *details):
    return Refused(code, {"error": {"code": code, "status": status, "message": message, "details": list(details)}})
