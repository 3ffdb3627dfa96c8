"""The four nets, from layers that every OpenCV since 4.6 runs.

Planes come in sixteens, since OpenCV 5 then does a layer in half the time.
"""

import torch
from torch import Tensor, nn

from vision.reader import nets


def _conv(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    # A kernel of 4 halves a picture without shifting its centre.
    kernel = 4 if stride == 2 and inputs < 16 else 3
    conv = nn.Conv2d(inputs, outputs, kernel, stride, 1, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = _conv(channels, channels)[:2]

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


class Locator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        head = nn.Conv2d(48, 16, 1)
        assert head.bias is not None
        nn.init.constant_(head.bias[:4], -4)  # few cells hold a die
        self.layers = nn.Sequential(
            _conv(3, 16, 2),
            _conv(16, 32, 2),
            _Residual(32),
            _conv(32, 48, 2),
            _Residual(48),
            _Residual(48),
            head,
        )

    def forward(self, pictures: Tensor) -> Tensor:
        maps: Tensor = self.layers(pictures)
        return maps


def _coarse(inputs: int, widths: tuple[int, int, int], outputs: int) -> nn.Sequential:
    """From a crop's maps, at a quarter of its size, to the answers."""
    first, second, hidden = widths
    return nn.Sequential(
        _conv(inputs, first, 2),
        _Residual(first),
        _conv(first, second, 2),
        nn.Flatten(),
        nn.Linear(second * (nets.CROP // 16) ** 2, hidden, bias=False),
        nn.BatchNorm1d(hidden),
        nn.ReLU(inplace=True),
        nn.Linear(hidden, outputs),
    )


class _CropNet(nn.Module):
    fine: nn.Module
    coarse: nn.Module
    maps: nn.Module

    def forward(self, crops: Tensor) -> Tensor:
        outputs: Tensor = self.coarse(self.fine(crops))
        return outputs

    def with_maps(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        return self.coarse(fine), self.maps(fine)


class Classifier(_CropNet):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 32), _conv(32, 48, 2), _Residual(48), _Residual(48)
        )
        self.coarse = _coarse(48, (80, 96, 128), nets.OUTPUTS)
        # Maps of the top face, its pips and the nearest other die speed learning. Not shipped.
        self.maps = nn.Conv2d(48, 3, 3, padding=1)


class Inspector(_CropNet):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(4, 32, 2), _conv(32, 48, 2), _Residual(48))
        self.coarse = _coarse(48, (64, 64, 96), nets.INSPECTOR_OUTPUTS)
        # A map of any die beneath speeds learning. Not shipped.
        self.maps = nn.Conv2d(48, 1, 3, padding=1)


class Loupe(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(6, 32, 2),
            _Residual(32),
            _conv(32, 48, 2),
            _Residual(48),
            _Residual(48),
            _conv(48, 48, 2),
            nn.Flatten(),
            nn.Linear(48 * (nets.CLOSE_UP // 8) ** 2, 64, bias=False),
            nn.BatchNorm1d(64),
            nn.ReLU(inplace=True),
            nn.Linear(64, nets.FACE.stop),
        )

    def forward(self, crops: Tensor) -> Tensor:
        logits: Tensor = self.layers(crops)
        return logits
