import numpy as np

from training.scenes import load_scenes, recognisable, render_shard


def test_shards_load_as_one_set_with_each_die_in_its_own_scene(tmp_path):
    for shard in range(2):
        render_shard(tmp_path, 5, shard, count=8)
    scenes = load_scenes(tmp_path, 2)
    assert len({image.tobytes() for image in scenes.images}) == 16
    assert sum(len(scenes.dice_in(number)) for number in range(16)) == len(scenes.dice)
    assert scenes.dice["scene"].max() >= 8

    dice = scenes.dice[recognisable(scenes.dice)]
    assert len(dice) > 20
    for die in dice:
        on_face = np.linalg.solve(die["axes"], (die["pips"] - die["centre"]).T)
        assert len(np.unique(die["pips"], axis=0)) == die["face"]
        assert np.abs(on_face).max() < 0.85
