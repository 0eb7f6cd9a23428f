import pytest

from svmdemo.model.document import Names

X = [[1.5, 1200.25], [-2.25, 3400.5], [0.5, 900.0], [3.0, 2500.5]]
Y = [1, -1, 1, -1]
BODY = "1.5,1200.25,yes\n-2.25,3400.5,no\n0.5,900,yes\n3,2500.5,no\n"
CLEAN = "height,weight,kind\n" + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")

AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "aligned": "  " + CLEAN.replace(",", "    ").replace("\n", "\n  "),
    "uneven tabs": CLEAN.replace(",", "\t").replace("\t900", "\t\t900"),
    "decimal commas": GERMAN,
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "thousands points": GERMAN.replace("1200,", "1.200,").replace("3400,", "3.400,"),
    "thousands spaces": GERMAN.replace("1200,", "1\u00a0200,"),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "title": "My measurements, week 2\n\n" + CLEAN,
    "details": "Year,2024\nPlace,York\n" + CLEAN,
    "units": "height,weight,kind\n(m),(g),\n" + BODY,
    "groups": "Size,,\n" + CLEAN,
    "comments": "# made by hand\n" + CLEAN.replace("0.5,900", "% a remark\n0.5,900"),
    "NumPy's header": "# " + CLEAN,
    "stray spaces": CLEAN.replace(",", " , "),
    "quotes": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "Excel's hint": "sep=;\n" + GERMAN,
    "Unicode minus": CLEAN.replace("-", "−"),
    "full width": CLEAN.replace(",", "，").replace("1.5", "１．５").replace("-", "－"),
    "Markdown": "|height|weight|kind|\n|---|---|---|\n" + BODY.replace(",", "|").replace(
        "\n", "|\n|"
    ).join(("|", "")),
    "label first": "kind,height,weight\nyes,1.5,1200.25\nno,-2.25,3400.5\nyes,.5,9e2\nno,3,2500.5",
    "R": '"height" "weight" "kind"\n"1" 1.5 1200.25 "yes"\n"2" -2.25 3400.5 "no"\n'
    '"7" 0.5 900 "yes"\n"9" 3 2500.5 "no"\n',
    "pandas": "".join(
        f"{index},{line}\n" for index, line in zip(["", 7, 2, 0, 5], CLEAN.split(), strict=True)
    ),
    "notes": 'height,weight,kind,note\n1.5,1200.25,yes,"two\nlines"\n-2.25,3400.5,no,\n'
    "0.5,900,yes,\n3,2500.5,no,\n",
    "Weka": "% remark\n@RELATION r\n@ATTRIBUTE 'height' REAL\n@attribute weight real\n"
    "@attribute kind {yes,no}\n@DATA\n" + BODY.replace("no", "'no'"),
    "KEEL": "@relation r\n@attribute height real[-3,3]\n@attribute weight real[0,4000]\n"
    "@attribute kind{yes,no}\n@inputs height, weight\n@outputs kind\n@data\n" + BODY,
}  # fmt: skip


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_a_clean_one(opened, way):
    document = opened(AS_PEOPLE_SAVE_IT[way], name="data.dat")
    assert (document.x.tolist(), document.y.tolist()) == (X, Y)
    assert document.names == Names("height", "weight", "yes", "no")


@pytest.mark.parametrize("rows", [2, 1500])
@pytest.mark.parametrize(
    ("encoding", "header", "positive", "negative"),
    [
        ("gbk", "密度,含糖率,好瓜", "是", "否"),
        ("gbk", "a,b,c", "是", "否"),
        ("gbk", "a,b,c", "阳性", "阴性"),
        ("big5", "身高,體重,結果", "陽性", "陰性"),
        ("big5", "a,b,c", "正", "負"),
        ("cp1252", "Größe,Länge,Art", "weiß", "grün"),
    ],
)
def test_legacy_encodings(opened, rows, encoding, header, positive, negative):
    body = "".join(f"{n}.5,2.25,{positive}\n{n}.75,1,{negative}\n" for n in range(rows))
    document = opened(f"{header}\n{body}".encode(encoding))
    assert document.names == Names(*header.split(",")[:2], positive, negative)


@pytest.mark.parametrize("header", ["0,1,2", "0,1,label"])
def test_the_numbers_that_pandas_gives_to_columns_are_no_point(opened, header):
    assert opened(f"{header}\n0.5,2,1\n1.5,3,0\n2.5,1,1").x[0].tolist() == [0.5, 2]


@pytest.mark.parametrize("text", ["0,1,2\n0.5,2,1\n1.5,3,2", "0,1,b\n0.5,2,a\n1.5,3,a"])
def test_a_first_point_that_looks_like_them_is_kept(opened, text):
    assert opened(text).x[0].tolist() == [0, 1]


@pytest.mark.parametrize("line", [1, 3])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("about 2,7,1", "“about 2”.*not a number"),
        (",7,1", "no value"),
        ("NA,NA,1", "“NA”"),
        ("#N/A,7,1", "“#N/A”"),
        ("nan,7,1", "“nan”"),
        ("1_0,7,1", "“1_0”"),
        ("10²,7,1", "“10²”"),
        ("1e200,7,1", "1e100"),
        ("2.5,7", "2 instead of 3"),
        ("2,5,7,1", "4 instead of 3"),
        ("2.5 7 1", "1 instead of 3"),
    ],
)
def test_a_faulty_row_is_named_and_never_dropped(opened, line, row, cause):
    rows = ["1.5,2,1", "2.5,3,-1", "3.5,1,1", "4.5,5,-1", "0.5,4,1"]
    rows.insert(line - 1, row)
    with pytest.raises(ValueError, match=f"Line {line} .*{cause}"):
        opened("\n".join(rows))


def test_lines_are_counted_as_in_an_editor(opened):
    with pytest.raises(ValueError, match="Line 7 has “x” in b"):
        opened("Title\r\n\r\na,b,c\r\n# remark\r\n1.5,2,1\r\n\r\n2.5,x,0\r\n3,4,1\r\n4,4,0\r\n")


def test_an_open_quote_does_not_swallow_rows(opened):
    with pytest.raises(ValueError, match="quotation mark on line 2"):
        opened('1.5,2,a\n2.5,3,"b\n3.5,1,a\n4.5,2,b')


def test_a_row_of_sums_is_no_point(opened):
    with pytest.raises(ValueError, match="Line 5 is a summary"):
        opened("who,x,t\nAl,1.5,2\nBo,2.5,3.5\nCy,1,4\nTotal,5,9.5")


def test_amounts_with_units_are_not_passed_over(opened):
    with pytest.raises(ValueError, match="Line 1 has “5 cm”"):
        opened("5 cm,2.5,1\n6 cm,3.5,0\n7 cm,1,1")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ('7,"19,000",a\n5,"20,500",b', [19000, 20500]),
        ("7;1,234;a\n5;2,345;b", [1.234, 2.345]),
        ("7;1.234;a\n5;2.345;b", [1.234, 2.345]),
        ("7,5;1.234;a\n5;2.345;b", [1234, 2345]),
        ("7.5\t1,234\ta\n5\t2,345\tb", [1234, 2345]),
        ("7\t1,234\ta\n5\t0,345\tb", [1.234, 0.345]),
    ],
)
def test_the_other_numbers_tell_thousands_from_decimals(opened, text, numbers):
    assert opened(text).x[:, 1].tolist() == numbers


@pytest.mark.parametrize("text", ["7\t2\ta\n5\t1,234\tb", "7\t0.697\ta\n5\t1,234\tb"])
def test_where_nothing_tells_them_apart_there_is_no_guess(opened, text):
    with pytest.raises(ValueError, match=r"line 2, “1,234” could be 1234 or 1\.234"):
        opened(text)
