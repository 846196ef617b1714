"""The training loop. It saves its state as it goes, and takes up where it stopped."""

import copy
import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from third_brain.understanding.trained.layout import Layouts
from training.cases import Notebook
from training.encoder import PADDING, Encoder
from training.loss import Lesson, loss

SEED = 7
_BATCH = 16
_RATE, _RATE_OF_NEW_PARTS, _SLOWER_BELOW = 1.7e-4, 7e-4, 0.92
_WARM_UP = 150  # steps
_COOLING = 0.65  # the share of the steps over which the rate falls to nothing
_LOWER_PART_LEARNS = 3400  # steps; those after are a fifth quicker
_SAVED_EVERY = 200  # steps


def fit(notebooks: Sequence[Notebook], layouts: Layouts, steps: int, checkpoint: Path) -> Encoder:
    torch.manual_seed(SEED)
    model = Encoder()
    optimiser = torch.optim.AdamW(_groups(model), weight_decay=0.03, betas=(0.9, 0.98), fused=True)
    done, epoch, place = 0, 0, 0
    if checkpoint.exists():
        weights, moments, (done, epoch, place) = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    quick = copy.deepcopy(model).bfloat16()
    started, recent = time.monotonic(), []
    while done < steps:
        for batch in _batches(notebooks, layouts, random.Random(SEED + epoch))[place:][: steps - done]:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min((done + 1) / _WARM_UP, (1 - done / steps) / _COOLING, 1)
            if done >= _LOWER_PART_LEARNS:
                quick.freeze_lower_part()
            recent.append(_step(model, quick, optimiser, batch))
            done, place = done + 1, place + 1
            if done % _SAVED_EVERY == 0 or done == steps:
                state = (model.state_dict(), optimiser.state_dict(), (done, epoch, place))
                torch.save(state, checkpoint.with_suffix(".new"))
                checkpoint.with_suffix(".new").replace(checkpoint)
                minutes = (time.monotonic() - started) / 60
                print(f"Step {done:,} after {minutes:.1f} minutes: loss {sum(recent) / len(recent):.3f}", flush=True)
                recent.clear()
        epoch, place = epoch + 1, 0
    return model.eval()


def _step(model: Encoder, quick: Encoder, optimiser: torch.optim.Optimizer, batch: Sequence[Lesson]) -> float:
    """The gradients come from a copy in half precision, and the model keeps the exact weights."""
    tokens = pad_sequence([torch.tensor(it.layout.tokens) for it in batch], batch_first=True)
    for row, lesson in zip(tokens, batch, strict=True):
        row[len(lesson.layout.tokens) :, 2] = PADDING
    own, pairs = quick(tokens)
    total = sum(map(loss, batch, own.unbind(), pairs.unbind()), torch.zeros(())) / _BATCH
    total.backward()
    twins = [it for it in zip(model.parameters(), quick.parameters(), strict=True) if it[0].requires_grad]
    for exact, half in twins:
        exact.grad, half.grad = None if half.grad is None else half.grad.float(), None
    torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0, foreach=True)
    optimiser.step()
    for exact, half in twins:
        half.data.copy_(exact.data)
    return total.item()


def _groups(model: Encoder) -> list[dict[str, object]]:
    def peak(name: str) -> float:
        depth = int(name.split(".")[1]) + 1 if name.startswith("layers") else 0
        return _RATE_OF_NEW_PARTS if name.startswith("new") else _RATE * _SLOWER_BELOW ** (len(model.layers) - depth)

    learning = [(peak(name), weights) for name, weights in model.named_parameters() if weights.requires_grad]
    return [
        {"params": [weights for its, weights in learning if its == rate], "peak": rate}
        for rate in sorted({rate for rate, _ in learning})
    ]


def _batches(notebooks: Sequence[Notebook], layouts: Layouts, chance: random.Random) -> list[list[Lesson]]:
    """Of like length, to waste little on padding."""
    lessons = [Lesson.of(case, layouts) for notebook in notebooks for case in notebook.varied(chance, notebooks)]
    lessons.sort(key=lambda it: len(it.layout.tokens) * chance.uniform(0.95, 1.05))
    batches = [lessons[start : start + _BATCH] for start in range(0, len(lessons), _BATCH)]
    chance.shuffle(batches)
    return batches
