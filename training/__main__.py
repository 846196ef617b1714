"""python -m training: trains, calibrates, exports and prints the scores."""

import argparse
import json
import zlib
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from third_brain.config import EmbedderChoice
from third_brain.models.local_embedder import LocalEmbedder
from third_brain.understanding.trained import topics
from third_brain.understanding.trained.layout import Layouts
from third_brain.understanding.trained.network import SHIPPED, Network
from training import calibrating, cases, markup, scoring
from training.encoder import BASE
from training.exporting import export
from training.fitting import fit

HERE = Path(__file__).parent
_REPEATS = {"scenes": 2, "terse": 2, "manual": 3, "basics": 8}  # briefs with few examples, unlike the rest
_HELD_OUT = 16  # one person in so many


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=13_000)
    parser.add_argument("--examples", type=Path, default=HERE / "examples")
    parser.add_argument("--work", type=Path, default=HERE / "work", help="for the checkpoint; empty it to start anew")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    options = parser.parse_args()
    for folder in (options.work, options.out):
        folder.mkdir(exist_ok=True)
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(options.out / "tokenizer.json"), pretty=False)

    people = [person for file in sorted(options.examples.glob("*.txt")) for person in markup.read(file)[0]]
    embedder = LocalEmbedder(EmbedderChoice().model)
    described = [line for lines in topics.described().values() for line in lines]
    np.save(options.out / "topics.npy", embedder.embed(described).astype(np.float16))
    notebooks = [cases.Notebook(person, embedder) for person in people]
    held_out = [it for it in notebooks if zlib.crc32(it.person.description.encode()) % _HELD_OUT == 0]
    learnt = [it for it in notebooks if it not in held_out]
    print(f"{sum(len(it.messages) for it in learnt):,} examples by {len(learnt)} people; {len(held_out)} held out")
    learnt = [it for it in learnt for _ in range(_REPEATS.get(it.person.brief, 1))]
    model = fit(learnt, Layouts(options.out / "tokenizer.json"), options.steps, options.work / "checkpoint.pt")
    export(model, options.out / "reader.onnx")

    readings = scoring.read(Network(options.out), [case for it in held_out for case in it.as_written()])
    (options.work / "misses.txt").write_text(scoring.misses(readings))
    print(scoring.report(readings))
    (options.out / "thresholds.json").write_text(json.dumps(calibrating.thresholds(readings)) + "\n")


if __name__ == "__main__":
    main()
