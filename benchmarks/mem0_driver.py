"""Runs in mem0's own environment: reads a job from standard input, and prints what mem0 found and how fast."""

import json
import sys
import time

from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from mem0 import Memory
from mem0.utils.spacy_models import get_nlp_full

OWNER = {"user_id": "owner"}


def open_memory(url, model):
    weights = {"sources": ModelSource(hf=model), "model_file": "onnx/model_quantized.onnx"}
    TextEmbedding.add_custom_model(model, PoolingType.MEAN, normalization=True, dim=384, **weights)
    return Memory.from_config(
        {
            "vector_store": {"provider": "pgvector", "config": {"connection_string": url, "embedding_model_dims": 384}},
            "embedder": {"provider": "fastembed", "config": {"model": model}},
            "llm": {"provider": "openai", "config": {"api_key": "never used, as nothing is inferred"}},
        }
    )


def main():
    job = json.load(sys.stdin)
    if get_nlp_full() is None:
        sys.exit("mem0 lacks spaCy's en_core_web_sm. Install it in mem0's environment.")
    memory = open_memory(job["url"], job["model"])
    memory.search("Warming up in London", filters=OWNER)
    started = time.perf_counter()
    for note in job["notes"]:
        memory.add(note["content"], infer=False, metadata={"source_id": note["source_id"]}, **OWNER)
    measured = {"notes_a_second": len(job["notes"]) / (time.perf_counter() - started), "found": [], "ms": []}
    for query in job["queries"]:
        started = time.perf_counter()
        results = memory.search(query, filters=OWNER, top_k=10)["results"]
        measured["ms"].append((time.perf_counter() - started) * 1000)
        measured["found"].append([result["metadata"]["source_id"] for result in results])
    print(json.dumps(measured))


if __name__ == "__main__":
    main()
