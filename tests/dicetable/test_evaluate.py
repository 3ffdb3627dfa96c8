import json
import unicodedata

import pytest
from scipy.stats import beta

from dicetable.cli import main
from tests.vision.reader.tables import lying, photo
from vision import evaluation
from vision.pictures import load_picture, save_picture

LABELS = [
    {"file": "pair.jpg", "source": "baize", "faces": [5, 2]},
    {"file": "pair.jpg", "source": "baize", "faces": [2, 6]},
    {"file": "pair.jpg", "source": "baize", "faces": [2]},
    {"file": "dark.jpg", "source": "cellar", "faces": [2, 5]},
]
LINES = [json.dumps(label) for label in LABELS]


@pytest.fixture
def evaluate(tmp_path, capsys):
    image = photo(*lying(2, 5))
    save_picture(tmp_path / "pair.jpg", image)
    save_picture(tmp_path / "dark.jpg", image * 0)

    def run(labels, encoding="utf-8", sheet="sheet.jpg"):
        if labels is not None:
            (tmp_path / "labels.jsonl").write_bytes(labels.encode(encoding))
        status = main(["evaluate", "--json", "--sheet", str(tmp_path / sheet), str(tmp_path)])
        out, err = capsys.readouterr()
        rows = map(json.loads, out.splitlines())
        return status, {row["source"]: [row[v] for v in evaluation.VERDICTS] for row in rows}, err

    return run


def test_scores_by_source_and_shows_the_misses(evaluate, tmp_path):
    status, rows, err = evaluate("\n".join(LINES))
    assert (status, rows) == (
        0,
        {"baize": [1, 0, 1, 1], "cellar": [0, 1, 0, 0], "all": [1, 1, 1, 1]},
    )
    assert "Photo 4 of 4" in err
    assert load_picture(tmp_path / "sheet.jpg").shape[1] == 3 * evaluation.TILE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_labels_as_people_save_them(evaluate, encoding):
    labels = "\r\n\r\n".join(LINES).replace('"faces"', '"Faces"')
    assert evaluate(labels, encoding)[:2] == evaluate("\n".join(LINES))[:2]


def test_a_source_is_one_source_however_it_was_typed(evaluate):
    typed = ["Küche 2", "Ku\u0308che 2", "Küche\xa02", " Küche\t2\n", "Küche 2\0"]
    labels = (json.dumps({**LABELS[0], "source": source}) for source in typed)
    assert evaluate("\n".join(labels))[1] == {"Küche 2": [5, 0, 0, 0], "all": [5, 0, 0, 0]}


def test_files_are_found_as_windows_and_macos_would_find_them(evaluate, tmp_path):
    (tmp_path / "Photos").mkdir()
    (tmp_path / "pair.jpg").rename(tmp_path / "Photos" / "würfel.JPG")
    names = ["photos\\Würfel.jpg", unicodedata.normalize("NFD", "Photos/würfel.JPG")]
    labels = (json.dumps({**LABELS[0], "file": name}) for name in names)
    (tmp_path / "Labels.JSONL").write_text("\n".join(labels))
    assert evaluate(None)[:2] == (0, {"baize": [2, 0, 0, 0], "all": [2, 0, 0, 0]})


def test_no_guess_is_made_between_two_files_named_alike(tmp_path):
    for name in ("a.JPG", "A.jpg"):
        (tmp_path / name).touch()
    assert evaluation.find_file(tmp_path, "A.jpg") == tmp_path / "A.jpg"
    assert evaluation.find_file(tmp_path, "a.jpg") == tmp_path / "a.jpg"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[1]", "one JSON object"),
        ('{"file" "pair.jpg"}', "column 9"),
        ('{"file": "pair.jpg", "faces": [7]}', "not [7]"),
        ('{"file": "pair.jpg", "faces": ["2", 5.0]}', 'not ["2", 5.0]'),
        ('{"file": "gone/gone.jpg", "faces": []}', "no such file"),
        ('{"file": "\\u0000/a.jpg", "faces": []}', "no such file"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_scored(evaluate, line, cause):
    status, rows, err = evaluate(f"{LINES[0]}\n{line}")
    assert (status, rows["all"]) == (1, [1, 0, 0, 0])
    assert "labels.jsonl, line 2" in err and cause in err


@pytest.mark.parametrize("labels", [None, "\n"])
def test_a_folder_without_labels_is_told_what_it_needs(evaluate, labels):
    status, rows, err = evaluate(labels)
    assert (status, rows) == (1, {})
    assert evaluation.EXAMPLE in err


@pytest.mark.parametrize(("seen", "trials"), [(0, 265), (1, 328), (3, 4), (40, 5000)])
def test_the_bound_is_clopper_pearson(seen, trials):
    exact = beta.ppf(0.95, seen + 1, trials - seen)
    assert evaluation.upper_bound(seen, trials) == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize(("name", "start"), [("misses.PNG", b"\x89PNG"), ("misses", b"\xff\xd8")])
def test_the_sheet_is_of_the_kind_that_its_name_says(evaluate, tmp_path, name, start):
    evaluate("\n".join(LINES), sheet=name)
    assert (tmp_path / name).read_bytes().startswith(start)
