"""DeBERTa-v3, for pairs of at most 128 tokens.

At that length its relative positions are not bucketed, so a layer needs only a slice of them. That makes training
faster than the general implementation, and lets the network be cut in two: its first layers screen pairs on their own.
"""

import math
from typing import cast

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from sources import BASE, fetch

WIDTH = 384
HEADS = 6
LAYERS = 12
SCREEN_LAYERS = 4
MAX_TOKENS = 128
KINDS = 13
END_TOKEN = 2
# Where the base model keeps each part of a layer.
BASE_NAMES = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


def split_heads(states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mix_norm, self.norm = (nn.LayerNorm(WIDTH, eps=1e-7) for _ in range(2))

    def place(self, positions: Tensor, length: int) -> tuple[Tensor, Tensor]:
        """The keys and queries of the distances that a pair of this length has."""
        near = positions[MAX_TOKENS - length : MAX_TOKENS + length - 1]
        return self.key(near), self.query(near)

    def forward(self, states: Tensor, places: tuple[Tensor, Tensor], padding: Tensor, is_last: bool) -> Tensor:
        """The tokens' next states. The last layer needs only the first token's."""
        batch, length, _ = states.shape
        wanted = slice(1 if is_last else None)
        own = states[:, wanted]
        query, key, value = (split_heads(part) for part in (self.query(own), self.key(states), self.value(states)))
        place_keys, place_queries = (split_heads(part[None]).transpose(2, 3) for part in places)
        steps = torch.arange(length)
        distance = (steps[:, None] - steps[None, :] + length - 1).expand(batch, HEADS, length, length)
        to_place = (query @ place_keys).gather(3, distance[:, :, wanted])
        from_place = (key @ place_queries).gather(3, distance.transpose(2, 3)[..., wanted]).transpose(2, 3)
        scores = (query @ key.transpose(2, 3) + to_place + from_place) / math.sqrt(3 * WIDTH / HEADS) + padding
        own = self.mix_norm(own + self.mix((scores.softmax(-1) @ value).transpose(1, 2).flatten(2)))
        result: Tensor = self.norm(own + self.narrow(functional.gelu(self.widen(own))))
        return result


class Judge(nn.Module):
    positions: Tensor

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary_size, WIDTH, sparse=True)
        # Added to a token by its side, and by whether the other side has it too.
        self.marks = nn.Embedding(4, WIDTH, _weight=torch.zeros(4, WIDTH))
        self.word_norm = nn.LayerNorm(WIDTH, eps=1e-7)
        self.register_buffer("positions", torch.zeros(2 * MAX_TOKENS - 1, WIDTH))
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.screen_hidden, self.screen = nn.Linear(WIDTH, 128), nn.Linear(128, 1)
        self.pool = nn.Linear(WIDTH, WIDTH)
        self.verdict = nn.Linear(WIDTH, 1 + KINDS)

    def embed(self, ids: Tensor) -> Tensor:
        vectors: Tensor = self.words(ids)
        return vectors

    def place(self, depth: int, length: int) -> tuple[Tensor, Tensor]:
        return cast(Layer, self.layers[depth]).place(self.positions, length)

    def run_layers(self, states: Tensor, padding: Tensor, depths: range) -> Tensor:
        for depth in depths:
            places = self.place(depth, states.shape[1])
            states = self.layers[depth](states, places, padding[:, None, None], depth == LAYERS - 1)
        return states

    def first_part(self, ids: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        """The screen's logit, and the states that the second part goes on from."""
        side = ((ids == END_TOKEN).long().cumsum(1) > 0).long()
        echoes = (ids[:, :, None] == ids[:, None]) & (side[:, :, None] != side[:, None])
        marks = self.marks(2 * side + (echoes.float().sum(2) > 0).long())
        states = self.run_layers(self.word_norm(self.embed(ids) + marks), padding, range(SCREEN_LAYERS))
        signs = (functional.gelu(self.screen_hidden(states)) + padding[..., None]).amax(1)
        return self.screen(signs)[:, 0], states

    def second_part(self, states: Tensor, padding: Tensor) -> Tensor:
        """A clash's logit, and then one for each kind."""
        states = self.run_layers(states, padding, range(SCREEN_LAYERS, LAYERS))
        verdict: Tensor = self.verdict(functional.gelu(self.pool(states[:, 0])))
        return verdict

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        padding = (ids == 0) * -1e4
        suspicion, states = self.first_part(ids, padding)
        return suspicion, self.second_part(states, padding)


def start_from_base(embeddings: Tensor) -> Judge:
    base = load_file(fetch(BASE, "model.safetensors"))
    judge = Judge(len(embeddings))
    names = {"word_norm": "deberta.embeddings.LayerNorm", "pool": "pooler.dense"} | {
        f"layers.{at}.{own}": f"deberta.encoder.layer.{at}.{theirs}"
        for at in range(LAYERS)
        for own, theirs in BASE_NAMES.items()
    }
    state = judge.state_dict() | {"words.weight": embeddings}
    for part in ("weight", "bias"):
        state |= {f"{own}.{part}": base[f"{theirs}.{part}"] for own, theirs in names.items()}
        contradiction, entailment, neutral = base[f"classifier.{part}"]
        state[f"verdict.{part}"][0] = (contradiction - (entailment + neutral) / 2) / 2
    norm = (base[f"deberta.encoder.LayerNorm.{part}"] for part in ("weight", "bias"))
    positions = functional.layer_norm(base["deberta.encoder.rel_embeddings.weight"], [WIDTH], *norm, eps=1e-7)
    middle = len(positions) // 2
    state["positions"] = positions[middle - MAX_TOKENS + 1 : middle + MAX_TOKENS]
    judge.load_state_dict(state)
    return judge
