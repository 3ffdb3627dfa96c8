from firmware.limits import BuzzerLimit, FlashLimit
from firmware.outputs import duty_for


def test_a_fourth_flash_waits_for_the_second_to_pass_and_is_not_lost():
    limit = FlashLimit()
    wanted = [True, False] * 3 + [True] * 4
    allowed = [limit.allow(on, tick / 8) for tick, on in enumerate(wanted)]
    assert allowed == [True, False] * 3 + [False, False, False, True]


def test_a_buzzer_stuck_on_is_cut_for_good_and_sounds_again_after_a_rest():
    limit = BuzzerLimit(longest_s=1)
    assert [limit.allow(True, tick / 4) for tick in range(100)] == [True] * 4 + [False] * 96
    assert [limit.allow(False, 25), limit.allow(True, 26)] == [False, True]


def test_volume_rises_in_whole_percents_to_half_duty():
    duties = [duty_for(volume) for volume in range(1, 101)]
    assert duties == sorted(duties)
    assert (duties[0], duties[69], duties[-1]) == (0.01, 0.16, 0.5)
