"""Compares the gradients of fine-tuning with PyTorch's, on small BERT and MPNet encoders with random weights.

No command shows a gradient, so the comparison itself is a test in GlossaTrainingTests. Usage: check_gradients.py
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import conda_forge
from runner import ROOT

WIDTH = 48
LABEL_COUNT = 5
# Enough pieces for several shards, in sequences that end inside and beyond the kernels' panels.
LENGTHS = [3, 17, 32, 45, 60] * 4
SPECIAL_TOKENS = ["[UNK]", "[PAD]", "[CLS]", "[SEP]"]
VOCABULARY = SPECIAL_TOKENS + [f"w{number}" for number in range(60)]


def layer_gradients(layer: Any) -> list[tuple[str, Any]]:
    """A layer's gradients in Glossa's order and layout: a row for each input, and query, key and value as one."""
    import torch

    block = layer.attention
    if hasattr(block, "attn"):
        inputs, output, middle = [block.attn.q, block.attn.k, block.attn.v], block.attn.o, block.LayerNorm
    else:
        inputs = [block.self.query, block.self.key, block.self.value]
        output, middle = block.output.dense, block.output.LayerNorm
    parts = {
        "up": [layer.intermediate.dense],
        "projection": inputs,
        "down": [layer.output.dense],
        "attention output": [output],
        "middle": [middle],
        "top": [layer.output.LayerNorm],
    }
    return [
        (f"{name} {kind}", torch.cat([getattr(module, kind).grad for module in modules]).t())
        for name, modules in parts.items()
        for kind in ("weight", "bias")
    ]


def write_case(architecture: str, folder: Path) -> None:
    """Saves an encoder of three layers, and the gradients of a batch's loss by the top two and the head."""
    import torch
    from transformers import AutoConfig, AutoModel

    torch.manual_seed(1)
    config = AutoConfig.for_model(
        architecture,
        vocab_size=len(VOCABULARY),
        hidden_size=WIDTH,
        intermediate_size=400,
        num_attention_heads=4,
        num_hidden_layers=3,
        max_position_embeddings=66,
    )
    encoder = AutoModel.from_config(config).eval()
    head = torch.nn.Linear(WIDTH, LABEL_COUNT)
    with torch.no_grad():
        for parameter in [*encoder.parameters(), *head.parameters()]:
            parameter += 0.1 * torch.randn_like(parameter)
    encoder.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY) + "\n")

    sequences = [torch.randint(len(SPECIAL_TOKENS), len(VOCABULARY), (1, length)) for length in LENGTHS]
    labels = torch.randint(LABEL_COUNT, (len(LENGTHS),))
    vectors = torch.cat([encoder(input_ids=ids).last_hidden_state.mean(1) for ids in sequences])
    loss = torch.nn.functional.cross_entropy(head(torch.nn.functional.normalize(vectors)), labels)
    loss.backward()

    gradients = [pair for layer in encoder.encoder.layer[1:] for pair in layer_gradients(layer)]
    gradients += [("head weight", head.weight.grad.t()), ("head bias", head.bias.grad)]
    reference = {
        "sequences": [ids[0].tolist() for ids in sequences],
        "labels": labels.tolist(),
        "weights": head.weight.t().flatten().tolist(),
        "bias": head.bias.tolist(),
        "loss": loss.item(),
        "tensors": [{"name": name, "gradient": values.flatten().tolist()} for name, values in gradients],
    }
    (folder / "reference.json").write_text(json.dumps(reference))


def main() -> None:
    conda_forge.restart_with_torch()
    with tempfile.TemporaryDirectory() as folder:
        for architecture in ("bert", "mpnet"):
            write_case(architecture, Path(folder) / architecture)
        environment = {**os.environ, "GLOSSA_TORCH_GRADIENTS": folder}
        subprocess.check_call(["swift", "test", "--filter", "TorchGradientTests"], cwd=ROOT, env=environment)


if __name__ == "__main__":
    main()
