"""Fits the network with PyTorch, and saves it in the form that NumPy runs."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.pictures.samples import PIECES
from webapp.vision import network
from webapp.vision.network import CLASSES, NOT_A_POINT, PATCH

_BOARDS_IN_A_BATCH = 6
_SHIFT = 2  # Pixels.


def _model() -> Any:
    layers, channels, side = [], 3, PATCH
    for width, kernel, stride in network.CONVOLUTIONS:
        convolution = nn.Conv2d(channels, width, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(width), nn.ReLU()]
        channels = width
        side = -(-side // stride)
    layers += [nn.Flatten(), nn.Linear(channels * side * side, network.HIDDEN), nn.ReLU()]
    layers.append(nn.Linear(network.HIDDEN, CLASSES + 1 + network.LOOK_SIZE))
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def _varied(boards: np.ndarray, rng: np.random.Generator) -> Any:
    """Shifted, tinted and sometimes turned over, so that a second pass sees new pictures."""
    boards = np.array([b[:, ::-1, ::-1] if rng.random() < 0.12 else b for b in boards], np.float32)
    boards *= rng.normal(1, 0.06, (len(boards), 1, 1, 1, 3)).astype(np.float32)
    patches = torch.from_numpy(network.normalised(boards.reshape(-1, PATCH, PATCH, 3)))
    padded = functional.pad(patches.permute(0, 3, 1, 2), (_SHIFT,) * 4, "replicate")
    x, y = rng.binomial(2 * _SHIFT, 0.5, 2)
    return padded[:, :, y : y + PATCH, x : x + PATCH].contiguous(memory_format=torch.channels_last)


def _losses(outputs: Any, labels: Any) -> Any:
    """Of the kind, of the side, and of whether two pieces of a board are on the same side."""
    kinds = torch.where(labels == NOT_A_POINT, NOT_A_POINT, labels & 7)
    scores = outputs[..., :CLASSES].flatten(0, 1)
    is_red = (labels[:, :PIECES] < 8).float()
    looks = outputs[:, :PIECES, CLASSES + 1 :]
    distances = (looks[:, None] - looks[:, :, None]).square().sum(-1)
    is_same = (is_red[:, None] == is_red[:, :, None]).float()
    binary = functional.binary_cross_entropy_with_logits
    return torch.stack(
        [
            functional.cross_entropy(scores, kinds.flatten(), label_smoothing=0.001),
            0.4 * binary(outputs[:, :PIECES, CLASSES], is_red),
            0.3 * binary(network.SAME_SIDE_DISTANCE - distances, is_same),
        ]
    )


def _export(model: Any, path: Path) -> None:
    arrays = []
    layers = list(model.eval())
    for convolution, norm in zip(layers[:-4:3], layers[1:-4:3], strict=True):
        fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
        arrays += [fused.weight.permute(2, 3, 1, 0).flatten(0, 2), fused.bias]
    hidden, last = layers[-3], layers[-1]
    by_channel = hidden.weight.unflatten(1, (network.CONVOLUTIONS[-1][0], -1))
    arrays += [by_channel.permute(2, 1, 0).flatten(0, 1), hidden.bias, last.weight.T, last.bias]
    np.savez_compressed(path, *(array.detach().numpy().astype(np.float16) for array in arrays))


def train(parts: list[Path], passes: int, checkpoint: Path, weights: Path) -> None:
    """Goes on from the checkpoint, which is written after each pass."""
    patches, labels = (
        np.concatenate([np.load(p)[n] for p in parts]) for n in ("patches", "labels")
    )
    torch.manual_seed(0)
    model = _model()
    batches = len(labels) // _BOARDS_IN_A_BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, passes * batches, pct_start=0.1)
    saved = (model, optimiser, schedule)
    if checkpoint.exists():
        for part, state in zip(saved, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    for number in range(schedule.last_epoch // batches, passes):
        rng = np.random.default_rng(number)
        total = torch.zeros(3)
        order = rng.permutation(len(labels))[: batches * _BOARDS_IN_A_BATCH]
        model.train()
        for batch in np.split(order, batches):
            outputs = model(_varied(patches[batch], rng)).unflatten(0, labels[batch].shape)
            losses = _losses(outputs, torch.from_numpy(labels[batch]))
            optimiser.zero_grad()
            losses.sum().backward()
            optimiser.step()
            schedule.step()
            total += losses.detach()
        print(f"Pass {number + 1}: losses {(total / batches).numpy().round(4)}", flush=True)
        torch.save([part.state_dict() for part in saved], checkpoint)
        _export(model, weights)
