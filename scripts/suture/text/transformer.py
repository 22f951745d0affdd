"""Vectors for texts from any Hugging Face model, cached by model and text.

The cache is a folder of Parquet shards for each model. A job only ever adds a whole shard, so
concurrent jobs need no lock, even on a network file system, and a killed job keeps its work.
"""

# Importing these takes seconds, which a job with a warm cache is spared.
__lazy_modules__ = ["torch", "transformers"]

import hashlib
import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
import transformers

from suture.core.errors import SutureError
from suture.core.files import StrPath, atomic, copy_files, sha256
from suture.core.job import log
from suture.core.progress import progress

MAX_TOKENS = 128
BATCH_TOKENS = 4096
SHARD_TEXTS = 20_000


def model_named(encoder: str) -> str | None:
    """The hub name or folder that an `encoder` setting gives, or None for the built-in one."""
    return None if encoder == "builtin" else os.path.expanduser(encoder)


def download_model(name: str, folder: StrPath) -> None:
    """Save a model of the hub and its tokenizer to `folder`, the weights as safetensors."""
    # By way of a copy, since the library makes the weights private.
    with TemporaryDirectory(dir=Path(folder).parent) as scratch:
        for part in _load(name, local_files_only=False):
            part.save_pretrained(scratch)
        copy_files(Path(scratch), Path(folder))


def encode_texts(
    texts: Sequence[str], model: StrPath, cache: StrPath, device: torch.device
) -> np.ndarray:
    """A float32 row for each text: the mean of its tokens' last hidden states, not normalised.

    `model` is a folder, or the name of a model on the hub.
    """
    shards = Path(cache, _fingerprint(model))
    wanted = set(texts)
    known: dict[str, np.ndarray] = {}
    for shard in sorted(shards.glob("[!.]*.parquet")):
        known |= _read_shard(shard, wanted)
    missing = sorted(wanted - known.keys(), key=lambda text: (len(text), text))
    log.info("%s: %d texts cached, %d to encode", model, len(known), len(missing))
    if missing:
        tokenizer, network = _load(str(model), local_files_only=Path(model).is_dir())
        network.to(device).eval()
        for start in range(0, len(missing), SHARD_TEXTS):
            part = missing[start : start + SHARD_TEXTS]
            with torch.no_grad():
                vectors = _mean_pooled(part, tokenizer, network)
            _write_shard(shards, part, vectors)
            known.update(zip(part, vectors, strict=True))
    if not known:
        return np.empty((0, 0), np.float32)
    return np.stack([known[text] for text in texts], dtype=np.float32)


def _load(model: str, local_files_only: bool) -> tuple[Any, Any]:
    transformers.logging.disable_progress_bar()
    options: dict[str, Any] = {"local_files_only": local_files_only, "trust_remote_code": False}
    try:
        network = transformers.AutoModel.from_pretrained(model, **options)
        tokenizer = transformers.AutoTokenizer.from_pretrained(model, **options)
        pieces = tokenizer.get_vocab().keys() - tokenizer.get_added_vocab().keys()
        # Without a tokenizer's files, transformers makes one that knows no word.
        if len(pieces) <= 1:
            raise ValueError("it has no tokenizer.")
        # A cased BERT that lacks tokenizer_config.json, as BioBERT does, would be lower-cased.
        if getattr(tokenizer, "do_lower_case", False) and any(map(_is_capitalised, pieces)):
            options["do_lower_case"] = False
            tokenizer = transformers.AutoTokenizer.from_pretrained(model, **options)
        return tokenizer, network
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise SutureError(
            f"cannot load the model '{model}': {cause} Give the name of a model on the Hugging "
            "Face hub, or a folder that holds its config, weights and tokenizer."
        ) from error


def _is_capitalised(piece: str) -> bool:
    return piece.isascii() and piece.isalpha() and piece.istitle()


def _fingerprint(model: StrPath) -> str:
    """Changes with the content of a model's folder, wherever that lies."""
    files = sorted(path for path in Path(model).glob("[!.]*") if path.is_file())
    identity = "".join(path.name + sha256(path) for path in files) or str(model)
    return hashlib.sha256(f"{identity} {MAX_TOKENS} cased".encode()).hexdigest()[:16]


def _mean_pooled(texts: list[str], tokenizer: Any, network: Any) -> np.ndarray:
    limit = min(MAX_TOKENS, tokenizer.model_max_length)
    tokens = tokenizer(texts, truncation=True, max_length=limit)["input_ids"]
    # Texts of one length need no padding, which saves time and suits models without a pad token.
    batches = []
    by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
    for length, group in groupby(by_length, key=lambda row: len(tokens[row])):
        if length:
            rows, size = list(group), BATCH_TOKENS // length
            batches += [rows[start : start + size] for start in range(0, len(rows), size)]
    encoder = network.get_encoder() if network.config.is_encoder_decoder else network
    vectors = np.zeros((len(texts), network.config.hidden_size), np.float16)
    for rows in progress(batches, "encoding names"):
        ids = torch.tensor([tokens[row] for row in rows], device=network.device)
        states = encoder(input_ids=ids, attention_mask=torch.ones_like(ids)).last_hidden_state
        vectors[rows] = states.float().mean(1).cpu().numpy()
    return vectors


def _read_shard(path: Path, wanted: set[str]) -> dict[str, np.ndarray]:
    shard = pq.ParquetFile(path)
    texts = shard.read(["text"])["text"].to_pylist()
    rows = [row for row, text in enumerate(texts) if text in wanted]
    if not rows:
        return {}
    values = shard.read(["vector"])["vector"].combine_chunks().flatten().to_numpy()
    return dict(
        zip([texts[row] for row in rows], values.reshape(len(texts), -1)[rows], strict=True)
    )


def _write_shard(folder: Path, texts: list[str], vectors: np.ndarray) -> None:
    name = hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]
    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    with atomic(folder / f"{name}.parquet") as scratch:
        pq.write_table(pa.table({"text": texts, "vector": column}), scratch, use_dictionary=False)
