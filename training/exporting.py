"""Writing the trained network as int8 ONNX."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from training.encoder import Encoder


def export(model: Encoder, file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain = f"{folder}/plain.onnx"
        torch.onnx.export(
            model,
            (torch.zeros((1, 20, 6), dtype=torch.long),),
            plain,
            input_names=["tokens"],
            output_names=["own", "pairs"],
            dynamic_axes={"tokens": {1: "length"}},
            opset_version=20,
            dynamo=False,
        )
        # Seven bits a weight: with eight, sums overflow on processors that lack VNNI.
        quantize_dynamic(plain, file, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
