"""Cuts the base model's vocabulary down, and gives it Chinese.

The base model knows only English. Each Chinese word starts as a blend of the English words nearest to it in meaning,
so the judge reads Chinese as a word-for-word gloss, and training does the rest.
"""

import json
import math
import re
import sys
from importlib.metadata import distribution
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from transformers import AutoModel

from sources import BASE, MEANINGS, fetch

ENGLISH_PIECES = 29_000
COMMON_CHINESE_WORDS = 13_000
CHINESE_PIECES = 11_000
# The engine knows these by their place. Each of the last five starts as the word beside it.
SPECIAL = {
    "[PAD]": "[PAD]",
    "[CLS]": "[CLS]",
    "[SEP]": "[SEP]",
    "[UNK]": "[UNK]",
    "[RULE]": "▁:",
    "[AMOUNT]": "▁some",
    "[LOWER]": "▁small",
    "[HIGHER]": "▁large",
    "[EQUAL]": "▁same",
}
HAN = re.compile(r"[\u4e00-\u9fff]+")
LATIN = re.compile(r"▁?[ -~£¥€°–—→×≤≥‘’éèáàçñöüä✓✅❌]*")
NAME_TAGS = ("nr", "ns", "nt")


def read_pieces(tokenizer_file: str) -> list[tuple[str, float]]:
    return [(piece, score) for piece, score in json.loads(Path(tokenizer_file).read_text())["model"]["vocab"]]


def choose_english(base: list[tuple[str, float]]) -> dict[str, tuple[int, float]]:
    """By lower-case piece: its commonest spelling's row in the base model, and its score."""
    rows: dict[str, int] = {}
    shares: dict[str, float] = {}
    for row, (piece, score) in enumerate(base):
        if score < 0 and LATIN.fullmatch(piece):
            rows.setdefault(piece.lower(), row)
            # Capitalised words are mostly names, which matter less here than rare ordinary words.
            shares[piece.lower()] = shares.get(piece.lower(), 0) + math.exp(score) * (1 if piece.islower() else 0.3)
    ranked = sorted(rows, key=lambda piece: (len(piece) > 1, -shares[piece]))
    return {piece: (rows[piece], math.log(shares[piece])) for piece in ranked[:ENGLISH_PIECES]}


def choose_chinese(multilingual: list[tuple[str, float]], glossed: list[str]) -> dict[str, float]:
    dictionary = Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text()
    entries = [line.split() for line in dictionary.splitlines()]
    total = sum(int(count) for _, count, _ in entries)
    counts = {word: int(count) for word, count, tag in entries if HAN.fullmatch(word) and not tag.startswith(NAME_TAGS)}
    common = sorted(counts, key=lambda word: -counts[word])[:COMMON_CHINESE_WORDS]
    pieces = {piece: score for piece, score in multilingual if HAN.fullmatch(piece)}
    scores = dict(list(pieces.items())[:CHINESE_PIECES])
    scores |= {word: math.log(counts[word] / total) for word in common}
    return scores | {word: max(scores.get(word, -99), -9.0) for word in glossed}


def read_glosses() -> dict[str, str]:
    lines = (Path(__file__).parent / "data" / "glosses.txt").read_text().splitlines()
    entries = [line.split(": ") for line in lines if not line.startswith("#")]
    return {word: english for english, words in entries for word in words.split()}


def embed_meanings(words: list[str]) -> torch.Tensor:
    """Each word on its own, through a sentence encoder that puts both languages in one space."""
    tokenizer = Tokenizer.from_file(fetch(MEANINGS, "tokenizer.json"))
    tokenizer.no_padding()
    encoder = AutoModel.from_pretrained(MEANINGS.name, revision=MEANINGS.revision).eval()
    ids = [tokenizer.encode(word).ids for word in words]
    vectors = torch.zeros(len(words), encoder.config.hidden_size)
    with torch.no_grad():
        for length in {len(own) for own in ids}:
            for rows in torch.tensor([row for row, own in enumerate(ids) if len(own) == length]).split(256):
                vectors[rows] = encoder(torch.tensor([ids[row] for row in rows])).last_hidden_state.mean(1)
    return vectors


def blend(chinese: torch.Tensor, english: torch.Tensor, embeddings: torch.Tensor, prior: torch.Tensor) -> torch.Tensor:
    """Given the meanings of both languages' words, an embedding for each Chinese one."""
    chinese, english = (torch.nn.functional.normalize(side - side.mean(0), dim=1) for side in (chinese, english))
    # A word that is near to everything would otherwise gloss everything.
    crowding = torch.cat([(part @ chinese.T).topk(10).values.mean(1) for part in english.split(2000)])
    blends = []
    for part in chinese.split(2000):
        nearest = (part @ english.T - crowding / 2 + prior).topk(5)
        blends.append((torch.softmax(nearest.values * 40, 1).unsqueeze(2) * embeddings[nearest.indices]).sum(1))
    centre = embeddings.mean(0)
    spread = (embeddings - centre).norm(dim=1).median()
    return centre + torch.nn.functional.normalize(torch.cat(blends) - centre, dim=1) * spread


def save_tokenizer(scores: dict[str, float], path: Path) -> None:
    tokenizer = Tokenizer(models.Unigram(list(scores.items()), unk_id=list(SPECIAL).index("[UNK]")))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Lowercase(), normalizers.Replace(Regex(r"\s+"), " ")],
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    path.write_text(tokenizer.to_str())


def main(folder: Path) -> None:
    base = read_pieces(fetch(BASE, "tokenizer.json"))
    base_rows = {piece: row for row, (piece, _) in enumerate(base)}
    table = load_file(fetch(BASE, "model.safetensors"))["deberta.embeddings.word_embeddings.weight"]
    glosses = read_glosses()
    english = choose_english(base)
    chinese = choose_chinese(read_pieces(fetch(MEANINGS, "tokenizer.json")), list(glosses))
    scores = dict.fromkeys(SPECIAL, -99.0) | {piece: score for piece, (_, score) in english.items()} | chinese
    meanings = embed_meanings([base[row][0].lstrip("▁") for row, _ in english.values()] + list(chinese))

    known = table[[row for row, _ in english.values()]]
    words = [at for at, piece in enumerate(english) if re.fullmatch(r"▁[a-z]{2,}", piece)]
    prior = torch.tensor([score for _, score in english.values()])[words] * 0.008
    blended = blend(meanings[len(english) :], meanings[words], known[words], prior)
    for at, word in enumerate(chinese):
        if gloss := glosses.get(word):
            blended[at] = table[base_rows[f"▁{gloss}" if gloss.isalpha() else gloss]]

    special = table[[base_rows[piece] for piece in SPECIAL.values()]]
    is_trained = [piece in SPECIAL or piece in chinese for piece in scores]
    save_tokenizer({piece: round(score, 2) for piece, score in scores.items()}, folder / "tokenizer.json")
    tensors = {
        "embeddings": torch.cat([special, known, blended]),
        "meanings": torch.cat([torch.zeros(len(SPECIAL), meanings.shape[1]), meanings]),
        "is_trained": torch.tensor(is_trained),
    }
    save_file(tensors, folder / "vocabulary.safetensors")


if __name__ == "__main__":
    torch.set_num_threads(1)
    main(Path(sys.argv[1]))
