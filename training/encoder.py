"""The network: a BERT encoder that reads a message and its rows in one pass, and the heads on top of it."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from third_brain.understanding.trained import tags

BASE = "intfloat/e5-small-v2"
_WIDTH, _HEADS, _LAYERS, _PAIR_WIDTH = 384, 12, 12, 96
# Below this layer the message sees only itself and the focus, so that its spans don't depend on the shortlist.
_FIRST_OPEN_LAYER = 6
PADDING = -1  # as a token's part


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix, self.merge = nn.Linear(_WIDTH, 3 * _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.widen, self.narrow = nn.Linear(_WIDTH, 4 * _WIDTH), nn.Linear(4 * _WIDTH, _WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(_WIDTH, 1e-12), nn.LayerNorm(_WIDTH, 1e-12)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        size, length = states.shape[:2]
        mixed = self.mix(states).view(size, length, 3, _HEADS, -1).permute(2, 0, 3, 1, 4).contiguous()
        query, key, value = mixed.unbind()
        # Written out, as on a CPU the fused kernel's backward pass takes several times as long.
        attended = (query * (_WIDTH / _HEADS) ** -0.5 @ key.transpose(2, 3) + mask).softmax(-1) @ value
        states = self.first_norm(states + self.merge(attended.transpose(1, 2).reshape(size, length, _WIDTH)))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.words, self.positions = nn.Embedding(30522, _WIDTH), nn.Embedding(512, _WIDTH)
        self.sides, self.norm = nn.Embedding(2, _WIDTH), nn.LayerNorm(_WIDTH, 1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))
        self.new_marks = nn.ModuleList(nn.Embedding(8, _WIDTH) for _ in ("kind", "attention", "shape"))
        self.new_own = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, tags.WIDTH))
        self.new_pairs = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 4 * _PAIR_WIDTH))
        for marks in self.new_marks:
            nn.init.zeros_(marks.weight)
        self.words.requires_grad_(False)  # words that no example holds must keep their place among the others
        self.load_state_dict(_published_weights(), strict=False)
        self.layers[-1].second_norm.reset_parameters()  # the published one squeezes all texts close together

    def freeze_lower_part(self) -> None:
        for part in (self.positions, self.sides, self.norm, self.new_marks, *self.layers[:4]):
            part.requires_grad_(False)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """`tokens` are a batch of Layout.tokens. Returns what clauses.decode takes."""
        number, position, part, kind, attention, shape = tokens.unbind(-1)
        states = self.words(number) + self.positions(position) + self.sides((part > 0).long())
        for marks, values in zip(self.new_marks, (kind, attention, shape), strict=True):
            states = states + marks(values)
        states = self.norm(states)
        seer, seen = part[:, None, :, None], part[:, None, None, :]
        is_context = ((kind == 1) | (attention > 0))[:, None, None, :]
        near = torch.where((seer == seen) | (seen == 0) | ((seer == 0) & is_context), 0.0, -1e4).to(states.dtype)
        everything = torch.where((seen != PADDING) | (seer == seen), 0.0, -1e4).to(states.dtype)
        for depth, layer in enumerate(self.layers):
            states = layer(states, near if depth < _FIRST_OPEN_LAYER else everything)
        size, length = states.shape[:2]
        asking, offering = self.new_pairs(states).view(size, length, 2, 2, -1).permute(2, 0, 3, 1, 4).unbind()
        return self.new_own(states).float(), (asking @ offering.transpose(2, 3)).float() / 4


def _published_weights() -> dict[str, Tensor]:
    theirs = load_file(hf_hub_download(BASE, "model.safetensors"))
    names = {"words": "word_embeddings", "positions": "position_embeddings", "sides": "token_type_embeddings"}
    ours = {f"{name}.weight": theirs[f"embeddings.{other}.weight"] for name, other in names.items()}
    in_a_layer = {
        "merge": "attention.output.dense",
        "first_norm": "attention.output.LayerNorm",
        "widen": "intermediate.dense",
        "narrow": "output.dense",
        "second_norm": "output.LayerNorm",
    }
    for part in ("weight", "bias"):
        ours[f"norm.{part}"] = theirs[f"embeddings.LayerNorm.{part}"]
        for depth in range(_LAYERS):
            layer = f"encoder.layer.{depth}"
            mixed = [theirs[f"{layer}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            ours[f"layers.{depth}.mix.{part}"] = torch.cat(mixed)
            ours |= {f"layers.{depth}.{name}.{part}": theirs[f"{layer}.{it}.{part}"] for name, it in in_a_layer.items()}
    return ours
