"""What a stand-in answers when nothing is scripted. A few rules play the model: this tests wiring, not judgement."""

import hashlib
import json
import re

import numpy as np

_QUESTION = re.compile(r"(?i)(?:what|when|where|who|which|how|show|list|find|do i|did i|tell me)\b|.*\?$")
_DAY = re.compile(r"(?i)\b(?:today|tomorrow|(?:next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b")
_DONE = re.compile(r"(?i)I (bought|paid|called) (.+)")
_MOVED = re.compile(r"(?i)(.+) moved to (.+)")
_VERBS = {"bought": "buy", "paid": "pay", "called": "call"}
_SMALL_WORDS = frozenset("a about and did do for i is me my of on the to we what when where".split())


def usual_answer(seen, transcript):
    fields = (seen.schema or {}).get("properties", {})
    if "transcript" in fields:
        return {"transcript": transcript}
    if "route" in fields:
        return _read(seen.prompt)
    if {"confidence", "date_phrase"} <= fields.keys():
        return _label(seen.prompt)
    if seen.schema:
        return _least(seen.schema, seen.schema)
    return _quote(seen) if seen.tools else "A few words from the model."


def part(text="", **labels):
    """One thought of a scripted reading."""
    return {"text": text, "type": "Task", "domain": "Home", "topics": [], "confidence": 90} | labels


def reading(route="capture", *thoughts, changes=(), reason=""):
    """A scripted answer to the capture request."""
    return {"route": route, "thoughts": list(thoughts), "changes": list(changes), "reason": reason}


def vector(text, dimensions):
    """Each word has a direction of its own, so texts that share words are near each other."""
    total = np.zeros(dimensions)
    for word in _words(text) or {text}:
        seed = int.from_bytes(hashlib.blake2b(word.encode(), digest_size=8).digest())
        total += np.random.default_rng(seed).standard_normal(dimensions)
    return np.round(total / np.linalg.norm(total), 6).tolist()


def _words(text):
    return {word[:4] for word in re.findall(r"\w+", text.lower()) if word not in _SMALL_WORDS}


def _read(text):
    if text.lower().strip(".! ") in ("ok", "asdf", "hi", "hello", "thanks"):
        return reading("filler", reason="it has nothing to act on or remember")
    if _QUESTION.match(text):
        return reading("ask")
    if done := _DONE.fullmatch(text):
        change = {"target": done[2], "status": "Done", "is_statement": True, "verb": _VERBS[done[1].lower()]}
        return reading("change", _label(text), changes=[change])
    if moved := _MOVED.fullmatch(text):
        change = {"target": moved[1], "date_phrase": moved[2], "is_statement": True}
        return reading("change", _label(text), changes=[change])
    return reading("capture", _label(text))


def _label(text):
    day = _DAY.search(text)
    is_vague = text.lower().startswith("maybe")
    return part(
        type="Idea" if text.lower().startswith("idea") else "Note" if re.match(r"(?:We|I|The|My) ", text) else "Task",
        domain="Work" if re.search(r"(?i)\b(?:migration|client)\b", text) else "Home",
        confidence=35 if is_vague else 90,
        reason="it does not say what about" if is_vague else "",
        date_phrase=day[0] if day else "",
    )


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
