"""Trains the word vectors of the shortlist, so that the two sides of a clash lie close together."""

import json
import random
import sys
from pathlib import Path

import numpy
import onnx
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 96
STEPS = 260
BATCH = 256
SHARPNESS = 12
NEAREST = """
<ir_version: 8, opset_import: ["": 17]>
nearest (float[Q, W] queries, float[N, W] all, int64[1] count) => (float[Q, K] cosines, int64[Q, K] rows) {
    products = Gemm <transB = 1> (queries, all)
    cosines, rows = TopK (products, count)
}
"""


class Meanings(nn.Module):
    """A projection and a weighting that all words share, so that words never seen in training gain too."""

    def __init__(self, meanings: Tensor, rarity: Tensor) -> None:
        super().__init__()
        self.meanings = functional.normalize(meanings - meanings.mean(0), dim=1)
        self.rarity = rarity
        self.project = nn.Parameter(torch.pca_lowrank(self.meanings, WIDTH, niter=4)[2].contiguous())
        self.weigh = nn.Parameter(torch.zeros(meanings.shape[1], 1))
        self.own = nn.Embedding(len(meanings), WIDTH, sparse=True, _weight=torch.zeros(len(meanings), WIDTH))

    def words(self, ids: Tensor) -> Tensor:
        meanings = self.meanings[ids]
        vectors = functional.normalize(meanings @ self.project, dim=1) + self.own(ids)
        weighted: Tensor = vectors * self.rarity[ids, None] * torch.sigmoid(meanings @ self.weigh * 4)
        return weighted

    def forward(self, sentences: list[list[int]]) -> Tensor:
        ids, places = torch.tensor([token for own in sentences for token in own]).unique(return_inverse=True)
        offsets = torch.tensor([0] + [len(own) for own in sentences[:-1]]).cumsum(0)
        return functional.normalize(functional.embedding_bag(places, self.words(ids), offsets, mode="sum"), dim=1)


def train(model: Meanings, clashes: list[list[list[int]]], others: list[list[int]]) -> None:
    shared = torch.optim.Adam([model.project, model.weigh], 2e-3)
    own = torch.optim.SparseAdam(model.own.parameters(), 4e-3)
    for _ in range(STEPS):
        batch = [random.sample(pair, 2) for pair in random.sample(clashes, BATCH)]
        vectors = model([a for a, _ in batch] + [b for _, b in batch] + random.sample(others, 2 * BATCH))
        loss = functional.cross_entropy(vectors[:BATCH] @ vectors[BATCH:].T * SHARPNESS, torch.arange(BATCH))
        model.zero_grad()
        loss.backward()
        shared.step()
        own.step()


def main(folder: Path) -> None:
    topics = json.loads((folder / "topics.json").read_text())
    meanings = load_file(folder / "vocabulary.safetensors")["meanings"]
    sentences = topics["others"] + [side for pair in topics["clashes"] for side in pair]
    counts = torch.tensor([token for own in sentences for token in own]).bincount(minlength=len(meanings))
    model = Meanings(meanings, torch.log(len(sentences) / (counts + 20)) / 6)
    train(model, topics["clashes"], topics["others"])

    table = model.words(torch.arange(len(meanings))).detach()
    scales = table.abs().amax(1, keepdim=True) / 127
    rows = [scales.numpy().astype("<f4").view(numpy.int8), (table / scales).round().to(torch.int8).numpy()]
    (folder / "meanings.bin").write_bytes(numpy.hstack(rows).tobytes())
    onnx.save(onnx.parser.parse_model(NEAREST), folder / "nearest.onnx")


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.manual_seed(1)
    random.seed(1)
    main(Path(sys.argv[1]))
