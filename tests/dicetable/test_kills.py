from tests.dicetable.killing import kill_repeatedly


def test_a_kill_loses_no_acknowledged_command_and_repeats_none(tmp_path):
    counts = kill_repeatedly(tmp_path, kills=4, seed=1)
    assert counts["commands acknowledged"] > counts["kills"] == 4
