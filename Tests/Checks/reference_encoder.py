"""The default encoder as Hugging Face's `tokenizers` and ONNX Runtime run it."""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

NAME = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_NAME = "Xenova/all-MiniLM-L6-v2"
WINDOW = 256


def load_tokenizer(name: str) -> Tokenizer:
    """A model's tokenizer, set to neither cut nor pad."""
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


class ReferenceEncoder:
    """Mean-pooled unit vectors, in batches of 32 sorted by length."""

    def __init__(self, threads: int = 0, file: str = "onnx/model.onnx") -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self.session = onnxruntime.InferenceSession(hf_hub_download(ONNX_NAME, file), options)
        self.tokenizer = load_tokenizer(NAME)

    def piece_ids(self, texts: list[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self.tokenizer.encode_batch(texts)]

    def embed(self, sequences: list[list[int]]) -> NDArray[np.float32]:
        vectors = np.zeros((len(sequences), 384), dtype=np.float32)
        order = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
        for start in range(0, len(order), 32):
            batch = order[start : start + 32]
            ids = np.zeros((len(batch), len(sequences[batch[-1]])), dtype=np.int64)
            mask = np.zeros_like(ids)
            for row, index in enumerate(batch):
                ids[row, : len(sequences[index])] = sequences[index]
                mask[row, : len(sequences[index])] = 1
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            sums = (self.session.run(None, inputs)[0] * mask[:, :, None].astype(np.float32)).sum(axis=1)
            vectors[batch] = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors
