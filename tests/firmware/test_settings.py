import pytest

from firmware.settings import ButtonSettings, DisplaySettings, FirmwareSettings, LampSettings


@pytest.mark.parametrize(
    ("pin", "complaint"),
    [
        (17, "lamps.win is on GPIO 17, which is taken by lamps.bets"),
        (4, "buttons.close is on GPIO 4, which is taken by lamps.win"),
        (9, "taken by the display"),
        (1, "taken by the Pi itself"),
        (2, "would be on whenever the table is not running"),
    ],
)
def test_a_clash_is_refused_with_both_names(pin, complaint):
    with pytest.raises(ValueError, match=complaint):
        FirmwareSettings(lamps=LampSettings(win=pin))


def test_a_part_left_out_frees_its_pin():
    settings = FirmwareSettings(
        lamps=LampSettings(win=10, lose=4, check=0, fault=0),
        buttons=ButtonSettings(close=3, confirm=0),
        display=DisplaySettings(fitted=False),
    )
    wired = settings.wired()
    assert (wired["lamps.win"], wired["lamps.lose"], wired["buttons.close"]) == (10, 4, 3)
    assert not {"lamps.check", "lamps.fault", "buttons.confirm"} & wired.keys()
