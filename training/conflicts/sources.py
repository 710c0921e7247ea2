"""The published models that the recipe starts from. Both are under Apache-2.0."""

from typing import NamedTuple

from huggingface_hub import hf_hub_download


class Source(NamedTuple):
    name: str
    revision: str


BASE = Source("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
MEANINGS = Source(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)


def fetch(source: Source, file: str) -> str:
    return str(hf_hub_download(source.name, file, revision=source.revision))
