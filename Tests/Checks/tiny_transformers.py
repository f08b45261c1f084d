"""Small networks with seeded weights and a published tokenizer, saved as `transformers` saves them."""

import shutil
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from transformers import AutoConfig


def load_tokenizer(path: str | Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def save_tiny_model(folder: Path, auto_class: Any, family: str, tokenizer_of: str, **settings: Any) -> Any:
    path = hf_hub_download(tokenizer_of, "tokenizer.json")
    sizes = {"hidden_size": 16, "intermediate_size": 24, "hidden_dim": 24, "max_position_embeddings": 514}
    config = AutoConfig.for_model(
        family,
        vocab_size=load_tokenizer(path).get_vocab_size(),
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.3,
        **sizes,
        **settings,
    )
    torch.manual_seed(0)
    model = auto_class.from_config(config).eval()
    model.save_pretrained(folder)
    shutil.copy(path, folder / "tokenizer.json")
    return model
