"""The finder and the namer, and how they are written as ONNX files."""

from pathlib import Path
from typing import TypeAlias

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from bot.photos.corners import CROP_SIZE
from bot.photos.outputs import FINDER_OUTPUTS, MOVE

Network: TypeAlias = torch.nn.Sequential


def new_finder() -> Network:
    """Each cell sees 71 pixels across, enough for the largest index that it must find."""
    layers = _convolutions((16, 2), (24, 2), (24, 1), (48, 2), (48, 1), (48, 1), (48, 1))
    last = torch.nn.Conv2d(48, FINDER_OUTPUTS, 1)
    with torch.no_grad():
        last.weight *= 0.1
        last.bias[0] = -4  # Few cells hold an index.
    return Network(*layers, last).to(memory_format=torch.channels_last)


def new_namer() -> Network:
    layers = _convolutions((32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1))
    width, height = (side // 8 for side in CROP_SIZE)
    return Network(
        *layers,
        torch.nn.Flatten(),
        torch.nn.Linear(96 * width * height, 128, bias=False),
        torch.nn.BatchNorm1d(128),
        torch.nn.ReLU(),
        torch.nn.Linear(128, MOVE.stop),
    ).to(memory_format=torch.channels_last)


def export(network: Network, file: Path) -> None:
    """Write the network with 16-bit weights, which onnxruntime widens again as it loads them."""
    nodes, weights, latest = [], [], "pixels"
    for number, layer in enumerate(_without_batch_norms(network)):
        inputs = [latest]
        for kind, values in layer.named_parameters():
            name = f"{kind}{number}"
            weights.append(numpy_helper.from_array(values.detach().half().numpy(), f"{name}_half"))
            nodes.append(helper.make_node("Cast", [f"{name}_half"], [name], to=TensorProto.FLOAT))
            inputs.append(name)
        latest = f"layer{number}"
        if isinstance(layer, torch.nn.Conv2d):
            strides, pads = layer.stride, layer.padding * 2
            nodes.append(helper.make_node("Conv", inputs, [latest], strides=strides, pads=pads))
        elif isinstance(layer, torch.nn.Linear):
            nodes.append(helper.make_node("Gemm", inputs, [latest], transB=1))
        else:
            kind = "Relu" if isinstance(layer, torch.nn.ReLU) else "Flatten"
            nodes.append(helper.make_node(kind, inputs, [latest]))
    pixels = helper.make_tensor_value_info("pixels", TensorProto.FLOAT, ["n", 3, "height", "width"])
    result = helper.make_tensor_value_info(latest, TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, file.stem, [pixels], [result], weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    onnx.save(model, file)


def _convolutions(*shapes: tuple[int, int]) -> list[torch.nn.Module]:
    """Return a convolution, batch norm and ReLU for each (channels, stride)."""
    layers, before = [], 3
    for channels, stride in shapes:
        convolution = torch.nn.Conv2d(before, channels, 3, stride, 1, bias=False)
        layers += [convolution, torch.nn.BatchNorm2d(channels), torch.nn.ReLU(inplace=True)]
        before = channels
    return layers


def _without_batch_norms(network: Network) -> list[torch.nn.Module]:
    layers: list[torch.nn.Module] = []
    for layer in network.eval():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layers[-1] = torch.nn.utils.fuse_conv_bn_eval(layers[-1], layer)
        elif isinstance(layer, torch.nn.BatchNorm1d):
            layers[-1] = torch.nn.utils.fuse_linear_bn_eval(layers[-1], layer)
        else:
            layers.append(layer)
    return layers
