import json
import subprocess
import sys

import pytest
from pytest import approx

from svmdemo.cli import main
from svmdemo.model.presets import PRESET_NAMES


@pytest.fixture
def solve(capsys):
    def solve(*words):
        assert main(["solve", *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return solve


def test_json_has_the_lectures_values(solve):
    data = solve("separable", "--at", "-3.5,4")
    assert (data["points"], data["classes"]) == (11, ["+1", "-1"])
    assert (data["support"], data["misclassified"]) == ([5, 6, 11], [])
    assert data["alpha"] == approx([0, 0, 0, 0, 3.125, 0.375, 0, 0, 0, 0, 2.75])
    assert data["coef"][10] == approx(-2.75)
    assert data["w"] == approx([-2, -1.5])
    assert [data[key] for key in ("b", "margin", "objective")] == approx([19, 0.8, 3.125])
    assert (data["accuracy"], data["converged"]) == (1, True)
    assert data["at"] == {"x": [-3.5, 4], "f": approx(20), "class": 1}


@pytest.mark.parametrize(
    ("name", "b", "objective"),
    [
        ("outlier", 7, 40.444444),
        ("island", 0.099217, 193.385664),
        ("narrow", -0.156209, 7.075523),
        ("wide", 0.068612, 359.072231),
        ("costs", 5.548733, 425.823161),
        ("one-dimension", 9, 22 / 3),
        ("tube", 4.481185, 6.837958),
        ("li-hang", -2, 0.25),
        ("xor", 0, 0.25),
        ("islr", 1, 4),
    ],
)
def test_presets_hold_the_reference_problems(solve, name, b, objective):
    data = solve(name)
    assert (data["b"], data["objective"]) == approx((b, objective), abs=6e-7)


def test_settings_override_a_presets(solve):
    assert solve("outlier", "--kernel", "rbf", "--width", 36, "-C", 100)["misclassified"] == [5, 12]
    assert solve("costs", "-C", 100)["b"] == approx(6.459488, abs=1e-6)
    assert solve("separable", "--kernel", "sigmoid", "--offset", "-1e-1")["margin"] is None


def test_the_report_is_readable(capsys):
    main(["solve", "one-dimension", "--at", "3"])
    text = " ".join(capsys.readouterr().out.split())
    for part in ("3 of 5: 2, 4, 5", "b 9 ", "7.3333333", "f(x) = −1 → class −1"):
        assert part in text


def test_presets_are_listed_name_first(capsys):
    main(["presets"])
    assert tuple(line.split()[0] for line in capsys.readouterr().out.splitlines()) == PRESET_NAMES


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve nothing", "no preset or file"),
        ("solve island -C 0", "greater than 0"),
        ("solve island -C 1,2,3", "pair"),
        ("solve island --width -2", "greater than 0"),
        ("solve island --width nan", "finite"),
        ("solve separable --width 3", "has no width"),
        ("solve outlier -C inf", "not separable"),
        ("solve island --at 1", "2 coordinates"),
        ("solve island --epsilon 1", "function fitting"),
        ("solve island --regress", "one feature"),
        ("solve island --columns 1,2", "table"),
        ("solve island -C inf,5", "both classes"),
        ("solve island --kernel poly --degree 5 --at 1e100,1e100 --json", "too large"),
        ("convert outlier -C inf -o out.csv", "not separable"),
        ("figure outlier -C inf -o out.png", "not separable"),
        ("convert island -o out.doc", "must end in"),
    ],
)
def test_a_failure_is_one_sentence(capsys, words, cause):
    assert main(words.split()) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_a_file_with_choices(tmp_path, capsys, solve):
    path = tmp_path / "three.csv"
    path.write_text("a,b,c,kind\n3,3,.1,p\n4,3,.7,p\n1,1,.2,q\n9,9,.4,r\n8,9,.5,r\n")
    assert main(["solve", str(path)]) == 1
    assert "--classes" in capsys.readouterr().err
    data = solve(
        path, "--columns", "a,2", "--label", "kind", "--classes", "p,q", "--kernel", "linear"
    )
    assert (data["classes"], data["b"]) == (["p", "q"], approx(-2))


def test_convert_keeps_the_settings(tmp_path, solve):
    path = tmp_path / "wide.svmdemo"
    assert main(["convert", "island", "--width", "36", "-o", str(path)]) == 0
    assert solve(path)["b"] == approx(0.068612, abs=1e-6)


def test_solving_loads_neither_qt_nor_numba():
    code = (
        "import sys, svmdemo.cli; svmdemo.cli.main(['solve', 'separable']);"
        "sys.exit(any(name in sys.modules for name in ('PySide6', 'numba')))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize("words", ["--json solve xor", "--language zh_CN -C 9 solve --json xor"])
def test_options_may_come_before_the_command(capsys, words):
    assert main(words.split()) == 0
    assert json.loads(capsys.readouterr().out)["objective"] == approx(0.25)


def test_a_file_named_like_a_preset_is_read(tmp_path, monkeypatch, solve):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "iris").write_text("3,3,1\n4,3,1\n1,1,-1\n")
    (tmp_path / "xor").mkdir()
    assert (solve("iris")["points"], solve("xor")["points"]) == (3, 4)


def test_convert_never_writes_over_the_data_that_it_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, text = tmp_path / "mine.csv", "a,b,who,y\n3,3,Al,1\n4,3,Bo,1\n1,1,Cy,-1\n"
    path.write_text(text)
    assert main(["convert", str(path), "-o", "mine.csv"]) == 1
    assert path.read_text() == text


def test_an_unfinished_solve_exports_no_numbers_as_if_they_were_right(tmp_path, capsys):
    path = tmp_path / "out.csv"
    assert main(["convert", "overlap", "-C", "1e16", "-o", str(path)]) == 0
    assert "Unfinished" in capsys.readouterr().err
    assert all(line.endswith(",,,") for line in path.read_text().splitlines()[1:])
