import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="training is an extra: pip install -e '.[train]'")

from training import nets  # noqa: E402
from training.export import export  # noqa: E402
from training.restore import restore  # noqa: E402
from vision.reader.nets import CLOSE_UP, CROP, as_planes  # noqa: E402


@pytest.mark.parametrize(
    ("kind", "shape"),
    [
        (nets.Locator, (40, 72, 3)),
        (nets.Classifier, (CROP, CROP, 3)),
        (nets.Inspector, (CROP, CROP, 4)),
        (nets.Loupe, (CLOSE_UP, CLOSE_UP, 6)),
    ],
)
def test_an_exported_net_gives_the_same_answers_in_opencv_and_when_restored(tmp_path, kind, shape):
    torch.manual_seed(1)
    net, pictures = kind(), torch.randn(8, *shape)
    for _ in range(30):
        net(pictures.permute(0, 3, 1, 2))  # so that its norms are no longer all alike
    export(net, shape[0], tmp_path / "net.onnx")
    exported = cv2.dnn.readNetFromONNX(str(tmp_path / "net.onnx"))
    exported.setInput(as_planes(pictures[0].numpy()))
    wanted = net(pictures[:1].permute(0, 3, 1, 2)).detach().numpy()
    np.testing.assert_allclose(exported.forward(), wanted, atol=1e-3)

    again, batch = kind(), pictures.permute(0, 3, 1, 2)
    restore(again, tmp_path / "net.onnx", lambda: again(batch))
    np.testing.assert_allclose(again(batch)[:1].detach().numpy(), wanted, atol=1e-3)
