"""The catalogues, the choice of a language, and the commands in Chinese."""

import re
from string import Formatter

import pytest

from scripts.translations import catalogue, source_texts
from svmdemo import cli
from svmdemo.language import _, language_for, set_language
from svmdemo.resources import ASSETS

HAN = re.compile("[\u4e00-\u9fff]")
# Each region's old encoding lacks the characters that only the other region writes.
ENCODINGS = {"zh_CN": "gb2312", "zh_TW": "big5"}
FOREIGN_TERMS = {
    "zh_CN": ["档案", "储存", "资料", "滑鼠", "网路", "视窗", "汇出", "「"],
    "zh_TW": ["文件", "保存", "數據", "鼠標", "網絡", "窗口", "導出", "“"],
}


@pytest.fixture(params=ENCODINGS)
def language(request):
    return request.param


@pytest.fixture
def translations(language):
    return {entry.msgid: entry.msgstr for entry in catalogue(language)}


@pytest.fixture
def all_text(language, translations):
    lessons = (ASSETS / "lessons" / language).glob("*.md")
    return "\n".join([*translations.values(), *(path.read_text("utf-8") for path in lessons)])


@pytest.fixture(scope="module")
def marked():
    return set(source_texts())


def test_the_catalogue_has_exactly_the_marked_texts(translations, marked):
    assert translations.keys() == marked, "run scripts/translations.py"


def test_every_text_is_translated(language):
    assert [e.msgid for e in catalogue(language) if not (e.translated() and e.msgstr.strip())] == []


def test_no_sentence_is_left_in_english(translations):
    sentences = [text for text in translations if re.search("[a-z]{2} [a-z]{2}", text)]
    assert [text for text in sentences if not HAN.search(translations[text])] == []


def placeholders(text):
    return {tuple(field) for _words, *field in Formatter().parse(text) if field[0] is not None}


def commands(text):
    return set(re.findall(r"--[a-z]+|`svmdemo [a-z]+`", text))


def mnemonics(text):
    return re.findall(r"&(\w)", text)


@pytest.mark.parametrize("parts", [placeholders, commands, mnemonics])
def test_a_translation_keeps_its(parts, translations):
    assert [text for text, ours in translations.items() if parts(text) != parts(ours)] == []


def test_each_region_has_its_own_characters(language, all_text):
    letters = set(HAN.findall(all_text))
    assert [letter for letter in letters if not letter.encode(ENCODINGS[language], "ignore")] == []


def test_each_region_has_its_own_terms(language, all_text):
    assert [term for term in FOREIGN_TERMS[language] if term in all_text] == []


def test_lessons_call_controls_what_the_window_does(language, translations):
    lessons = (ASSETS / "lessons" / language).glob("*.md")
    tasks = [task for path in lessons for task in path.read_text("utf-8").split("**")[1::2]]
    names = set(re.findall("[“「](.+?)[”」]", "".join(tasks)))
    assert names
    assert names - set(translations.values()) == set()


@pytest.mark.parametrize(
    ("expected", "locales"),
    [
        ("zh_CN", ["zh", "zh_CN.UTF-8", "zh_CN.GB18030", "zh-Hans-CN", "zh_SG", "zh-Hans-HK"]),
        ("zh_TW", ["zh_TW.UTF-8", "zh_TW.Big5", "zh-Hant", "zh-Hant-CN", "zh_HK", "zh-MO"]),
        ("en", ["", "C", "C.UTF-8", "POSIX", "en_GB.UTF-8", "en-HK", "de_DE@euro", "ja-JP"]),
    ],
)
def test_the_nearest_language_to_a_locale(expected, locales):
    assert {locale: language_for(locale) for locale in locales} == dict.fromkeys(locales, expected)


def test_the_language_can_be_changed_and_changed_back():
    for code, word in (("zh_CN", "保存"), ("zh_TW", "儲存"), ("en", "Save")):
        set_language(code)
        assert (_("Save"), _("a user's own words")) == (word, "a user's own words")


@pytest.mark.parametrize(
    ("words", "simplified", "traditional"),
    [
        (["solve", "separable"], "正确率", "正確率"),
        (["tune", "separable"], "交叉验证", "交叉驗證"),
        (["presets"], "线性可分", "線性可分"),
        (["lessons"], "软间隔", "軟間隔"),
        (["solve", "no-such-preset"], "文件", "檔案"),
    ],
)
def test_commands_speak_the_language_asked_for(words, simplified, traditional, capsys):
    for code, word in (("zh_CN", simplified), ("zh_TW", traditional)):
        cli.main([*words, "--language", code])
        assert word in "".join(capsys.readouterr())


def test_json_keys_and_numbers_are_the_same_in_every_language(language, capsys):
    assert cli.main(["solve", "separable", "--json"]) == 0
    english = capsys.readouterr().out
    assert cli.main(["solve", "separable", "--json", "--language", language]) == 0
    assert capsys.readouterr().out == english
