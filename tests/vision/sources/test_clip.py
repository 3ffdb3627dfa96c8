import struct

import numpy as np
import pytest

from tests.vision.sources.clips import ffmpeg, needs_ffmpeg, noise, play, write_clip
from vision.sources import clip as clip_module
from vision.sources.base import SourceError
from vision.sources.clip import Clip, PlayedClip


@pytest.fixture
def mp4(tmp_path):
    return write_clip(tmp_path / "plain.mp4", noise(), fps=20)


def fault_in(path):
    frames = []
    with pytest.raises(SourceError) as caught:
        play(path, frames)
    return caught.value, len(frames)


def test_frames_are_numbered_and_timed(mp4):
    frames = play(mp4.rename(mp4.with_name("Würfel 100%d 骰.MP4")))
    assert [frame.index for frame in frames] == list(range(60))
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(60) / 20, abs=1e-3)


def test_a_phone_held_upright_gives_upright_frames(mp4):
    data = mp4.read_bytes()
    level, turned = (
        struct.pack(">5i", *(65536 * each for each in matrix))
        for matrix in ((1, 0, 0, 0, 1), (0, 1, 0, -1, 0))
    )
    header = data.index(b"tkhd")
    mp4.write_bytes(data[:header] + data[header:].replace(level, turned, 1))
    assert {frame.image.shape for frame in play(mp4)} == {(96, 64, 3)}


@needs_ffmpeg
def test_ten_bit_hevc_at_a_variable_rate_keeps_its_times(mp4):
    options = (
        "-vf select=not(between(n\\,10\\,29)),format=yuv420p10le -vsync vfr -c:v libx265 "
        "-preset ultrafast -x265-params log-level=none:pools=1 -tag:v hvc1"
    )
    times = [frame.time_s for frame in play(ffmpeg(mp4, mp4.with_suffix(".mov"), options))]
    # OpenCV 4.6 gives no times for the last two.
    assert times[:-2] == pytest.approx([n / 20 for n in range(58) if not 10 <= n <= 29], abs=1e-3)


@needs_ffmpeg
def test_a_clip_trimmed_by_hiding_frames_is_not_broken(mp4):
    trimmed = ffmpeg(mp4, mp4.with_name("trimmed.mp4"), "-c copy", before="-ss 0.5")
    assert len(play(trimmed)) == 50


@pytest.mark.parametrize("suffix", [".avi", ".mkv"])
def test_a_file_cut_short_is_named_after_its_good_frames(tmp_path, suffix):
    path = write_clip(tmp_path / f"throws{suffix}", noise())
    assert len(play(path)) == 60
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    fault, frames = fault_in(path)
    assert 15 < frames < 35
    assert str(fault).startswith(f"{path} breaks off after {frames} frames.")


@needs_ffmpeg
@pytest.mark.parametrize("damage", ["cut", "blank tail", "blank middle"])
def test_a_damaged_mp4_is_named_after_its_good_frames(mp4, damage):
    options = "-c:v libx264 -preset ultrafast -movflags faststart"
    path = ffmpeg(mp4, mp4.with_name("damaged.mp4"), options)
    data = path.read_bytes()
    third = len(data) // 3
    rest = {
        "cut": b"",
        "blank tail": bytes(len(data) - third),
        "blank middle": bytes(third) + data[2 * third :],
    }
    path.write_bytes(data[:third] + rest[damage])
    fault, frames = fault_in(path)
    assert fault.code == "clip_broken"
    assert 5 < frames < 25


def test_an_mp4_that_lost_its_index_is_broken(mp4):
    mp4.write_bytes(mp4.read_bytes()[:20_000])
    assert fault_in(mp4)[0].code == "clip_broken"


@pytest.mark.parametrize(("name", "text"), [("empty.mp4", ""), ("notes.txt", "Main 7\n" * 900)])
def test_what_is_no_video_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert fault_in(tmp_path / name)[0].code == "clip_unreadable"


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    assert fault_in(tmp_path / "none.mp4")[0].code == fault_in(tmp_path)[0].code == "clip_missing"


def test_frames_past_the_limit_are_refused(mp4, monkeypatch):
    monkeypatch.setattr(clip_module, "LARGEST_SIDE", 95)
    assert fault_in(mp4)[0].code == "clip_too_large"


def test_a_played_clip_keeps_its_speed_and_does_not_rush_after_a_pause(mp4):
    now, playing = [100.0], [False]

    def sleep(seconds):
        now[0] += seconds

    clip = PlayedClip(Clip(mp4), lambda: playing[0], lambda: now[0], sleep)
    clip.open()
    assert clip.read(3).index == 0
    assert [clip.read(3) for _ in range(50)] == [None] * 50
    playing[0], resumed = True, now[0]
    assert [clip.read(3).index for _ in range(21)] == list(range(1, 22))
    assert now[0] - resumed == pytest.approx(1.0)
    clip.close()
