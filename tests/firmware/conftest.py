import pytest


@pytest.fixture
def build_rig():
    from tests.firmware.rig import Rig

    rigs = []

    def build(*args, **keywords):
        rigs.append(Rig(*args, **keywords))
        return rigs[-1]

    yield build
    for rig in rigs:
        rig.close()


@pytest.fixture
def rig(build_rig):
    return build_rig()
