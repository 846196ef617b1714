"""What a stand-in answers when nothing is scripted. It reads nothing: every message is a plain save."""

import hashlib
import json
import re

import numpy as np

_SMALL_WORDS = frozenset("a about and did do for i is me my of on the to we what when where".split())


def usual_answer(seen, transcript):
    fields = (seen.schema or {}).get("properties", {})
    if "transcript" in fields:
        return {"transcript": transcript}
    if "acts" in fields:
        return {"acts": [{"act": "save"}]}
    if seen.schema:
        return _least(seen.schema, seen.schema)
    return _quote(seen) if seen.tools else "A few words from the model."


def vector(text, dimensions):
    """Each word has a direction of its own, so texts that share words are near each other."""
    total = np.zeros(dimensions)
    for word in _words(text) or {text}:
        seed = int.from_bytes(hashlib.blake2b(word.encode(), digest_size=8).digest())
        total += np.random.default_rng(seed).standard_normal(dimensions)
    return np.round(total / np.linalg.norm(total), 6).tolist()


def _words(text):
    return {word[:4] for word in re.findall(r"\w+", text.lower()) if word not in _SMALL_WORDS}


def _quote(seen):
    """The thoughts that share a word with the question, among those that the model was shown."""
    given = json.loads(seen.prompt)
    shown = [thought for result in (given["found"], *seen.results) for thought in result.get("thoughts", ())]
    fitting = {it["seq_id"]: it["content"] for it in shown if _words(it["content"]) & _words(given["message"])}
    return "\n".join(f"{content} #{number}" for number, content in fitting.items()) or "NOTHING"


def _least(schema, root):
    """The smallest value that fits a JSON schema."""
    if "$ref" in schema:
        return _least(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if "anyOf" in schema:
        return _least(schema["anyOf"][-1], root)
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: _least(schema["properties"][name], root) for name in schema.get("required", ())}
    least = schema.get("minimum", 0)
    return {"array": [], "string": "", "integer": least, "number": least, "boolean": False}.get(schema["type"])
