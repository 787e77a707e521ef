"""DeBERTa's forward pass over frozen 4-bit weights, with small trained adapters beside them.

The one in `transformers` scores every token against 512 distances, whatever the text's length,
which on sentence pairs costs as much as the rest of the model.
"""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu, linear

from whowrote.paraphrase.pairs import KINDS, PADDING, WINDOW

BLOCK = 64
"""How many 4-bit weights share one scale."""
_WIDTH, _HEADS, _LAYERS = 384, 6, 12
_REACH = WINDOW // 2  # Longer distances share the last vector.
_FROZEN_LAYERS = 3
_RANK = 16
Weights = Mapping[str, Tensor]


def _four_bits(weight: Tensor) -> Tensor:
    """Round as ONNX Runtime's quantizer will, so that the export loses nothing more."""
    blocks = weight.reshape(-1, BLOCK)
    scale = blocks.gather(1, blocks.abs().argmax(1, keepdim=True)) / -8
    return ((blocks / scale).round().clamp(-8, 7) * scale).nan_to_num().view_as(weight)


def _norm(base: Weights, name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(_WIDTH, eps=1e-7)
    norm.load_state_dict({part: base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return norm


class Adapted(nn.Module):
    """The base's linear layers of these `names`, side by side, plus a low-rank change."""

    def __init__(self, base: Weights, names: Sequence[str], rank: int) -> None:
        super().__init__()
        weight = _four_bits(torch.cat([base[f"{name}.weight"] for name in names]))
        self.weight = nn.Parameter(weight.T.contiguous(), requires_grad=False)
        self.bias = nn.Parameter(torch.cat([base[f"{name}.bias"] for name in names]))
        outputs, inputs = weight.shape
        self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))
        self.rank = rank

    def forward(self, states: Tensor) -> Tensor:
        out = states @ self.weight
        out += self.bias.to(out.dtype)
        if self.rank:
            out += states @ self.down.float() @ self.up.float()
        return out


def _by_position(by_distance: Tensor) -> Tensor:
    """From [..., i, size + j - i] to [..., i, j], by reading the rows one place shorter."""
    heads, batch, size, _ = by_distance.shape
    return by_distance.flatten(2)[..., size:].reshape(heads, batch, size, -1)[..., :size]


class _Layer(nn.Module):
    def __init__(self, base: Weights, name: str, rank: int) -> None:
        super().__init__()
        roles = [f"{name}.attention.self.{role}_proj" for role in ("query", "key", "value")]
        self.project = Adapted(base, roles, rank)
        self.mix = Adapted(base, [f"{name}.attention.output.dense"], rank)
        self.widen = Adapted(base, [f"{name}.intermediate.dense"], rank)
        self.narrow = Adapted(base, [f"{name}.output.dense"], rank)
        self.mixed_norm = _norm(base, f"{name}.attention.output")
        self.norm = _norm(base, f"{name}.output")
        # Each distance as a query and as a key. Stored, in 8 bits: projecting them on each call
        # takes as long as the rest of the layer.
        distances = base["deberta.encoder.rel_embeddings.weight"][256 - _REACH : 256 + _REACH]
        distances = _norm(base, "deberta.encoder")(distances).detach()
        table = torch.stack(
            [linear(distances, base[f"{role}.weight"], base[f"{role}.bias"]) for role in roles[:2]]
        ).view(2, 2 * _REACH, _HEADS, -1)
        self.steps = nn.Buffer(table.abs().amax(1, keepdim=True) / 127)
        self.distances = nn.Buffer((table / self.steps).round().to(torch.int8))

    def forward(self, states: Tensor, mask: Tensor, rows: Tensor, first_only: bool) -> Tensor:
        batch, size, _ = states.shape
        projected = self.project(states).view(batch, size, 3, _HEADS, -1)
        query, key, value = projected.permute(2, 3, 0, 1, 4).contiguous()
        table = self.distances.float() * self.steps
        as_query, as_key = (table[at].index_select(0, rows[at]).permute(1, 2, 0) for at in (0, 1))
        to_place = (query.flatten(1, 2) @ as_key).view(_HEADS, batch, size, -1)
        from_place = (key.flatten(1, 2) @ as_query).view(_HEADS, batch, size, -1)
        scores = query @ key.transpose(2, 3) + _by_position(to_place)
        scores = (scores + _by_position(from_place).transpose(2, 3)) * (3 * _WIDTH / _HEADS) ** -0.5
        if first_only:
            states, scores = states[:, :1], scores[:, :, :1]
        read = ((scores + mask).softmax(-1) @ value).permute(1, 2, 0, 3).flatten(2)
        states = self.mixed_norm(states + self.mix(read))
        out: Tensor = self.norm(states + self.narrow(gelu(self.widen(states))))
        return out


class Network(nn.Module):
    """A logit for each pair. `vocabulary` holds the base's id for each of our tokens."""

    def __init__(self, base: Weights, vocabulary: Sequence[int]) -> None:
        super().__init__()
        words = base["deberta.embeddings.word_embeddings.weight"][list(vocabulary)]
        self.words = nn.Parameter(_four_bits(words), requires_grad=False)
        self.word_norm = _norm(base, "deberta.embeddings").requires_grad_(False)
        self.kind_vectors = nn.Parameter(torch.zeros(KINDS, _WIDTH))
        self.layers = nn.ModuleList(
            _Layer(base, f"deberta.encoder.layer.{number}", _RANK * (number >= _FROZEN_LAYERS))
            for number in range(_LAYERS)
        )
        self.layers[:_FROZEN_LAYERS].requires_grad_(False)
        self.pool = Adapted(base, ["pooler.dense"], _RANK)
        # It starts as a cautious reading of the base's own verdict.
        contradiction, entailment, neutral = base["classifier.weight"]
        self.head = nn.Parameter((entailment - (contradiction + neutral) / 2) * 0.3)
        self.bias = nn.Parameter(torch.zeros(1))

    def forward(self, ids: Tensor, kinds: Tensor) -> Tensor:
        states = self.word_norm(embedding(ids, self.words))
        mask = (ids == PADDING)[None, :, None] * -1e4
        offsets = torch.arange(-ids.shape[1], ids.shape[1], device=ids.device)
        rows = (_REACH + torch.stack([offsets, -offsets])).clamp(0, 2 * _REACH - 1)
        for number, layer in enumerate(self.layers):
            if number == _FROZEN_LAYERS:  # Added any lower, it would need gradients down there.
                states = states + self.kind_vectors[kinds]
            states = layer(states, mask, rows, number == _LAYERS - 1)
        logits: Tensor = (gelu(self.pool(states[:, 0])).float() * self.head).sum(-1) + self.bias
        return logits
