import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from bpnn_lib.tables import grid
from bpnn_lib.tables.export import write_table
from bpnn_lib.tables.question import Question
from bpnn_lib.tables.reading import read_table

COLUMNS = {
    "城市": ["北京", "上海", "北京", "NA", "上海", "北京"],
    "面积": [54.5, 71.25, 33.1, 120.125, -80.0, 66.0],
    "价格": [1250, 2100, 980, 13400, 2750, 1990],
}
ROWS = [list(COLUMNS), *map(list, zip(*COLUMNS.values(), strict=True))]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


SAME = {
    **{name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")},
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "spaces": CLEAN.replace(",", "   "),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("13400", "13.400").replace("1250", "1.250"),
    "thousands commas": CLEAN.replace("13400", '"13,400"'),
    "currency and brackets": CLEAN.replace("980", "$980").replace("-80.0", "(80)"),
    "full-width digits": CLEAN.replace("980", "９８０"),
    "title": "Flats, 2024\n\n" + CLEAN,
    "padded title": "Flats,,\n,,\n" + CLEAN,
    "export details": "Exported by,Li\nRows,6\n\n" + CLEAN,
    "group names": "Where,What,\n" + CLEAN,
    "separator line": "sep=;\n" + GERMAN,
    "empty rows": CLEAN.replace("980\n", "980\n\n,,\n  \n") + "\n\n",
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "padding": CLEAN.replace(",", " , "),
    "xlsx": workbook(data=ROWS),
    "xlsx with notes": workbook(notes=[["Read me"], ["first"]], data=ROWS),
    "xlsx moved": workbook(data=[["Flats"], [], *([None, *row] for row in ROWS)]),
    "xlsx with an empty row": workbook(data=[*ROWS[:3], [], *ROWS[3:]]),
    "xlsx of text": workbook(data=[[str(cell) for cell in row] for row in ROWS]),
}


def read(content, **options):
    return read_table(content.encode() if isinstance(content, str) else content, **options)


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_gives_the_same_table(name):
    pd.testing.assert_frame_equal(read(SAME[name]).reset_index(drop=True), pd.DataFrame(COLUMNS))


LONG = "a,b,c\n" + "1.5,2,3\n" * 60
REFUSED = {
    "Row 4 of column '价格' has 'ask'": CLEAN.replace("980", "ask"),
    "Row 6 of column '价格' has 'ask'": "Flats\n\n" + CLEAN.replace("980", "ask"),
    "Row 2 of column '价格' has '#DIV/0!'": workbook(
        a=[ROWS[0], ["北京", 1, "#DIV/0!"], *ROWS[1:]]
    ),
    "Row 2 of column '面积' has 'm2'": CLEAN.replace("价格\n", "价格\nname,m2,yuan\n"),
    "Row 2 .* of column 'w' has '5 kg'": "n,w\n1,5 kg\n2,7 kg\n",
    "has '7%'": "n,w\n1,$5\n2,$6\n3,7%\n",
    **{f"has '.?{c}.?'": f"n,w\n1,5\n2,{c}\n3,6\n" for c in ("--3", "-5-", "(-5)", "1e999")},
    "has '€3'": "n,w\n1,$5\n2,$7\n3,€3\n",
    "if it is 1234; or .* 1.234": 'n,w\n1,"1,234"\n2,"2,500"\n',
    "if it is 1.25; or .* 1250": "n;w\n1;1.250\n2;980\n",
    "if it is 1.2; or .* 1200": "n\tw\n1\t1.200\n2\t900\n",
    "formula in B2 was saved without": workbook(a=[["x", "y"], [1, "=A2*2"], [2, "=A3*2"]]),
    "has 'Rs 50'": "n,w\n1,Rs 50\n2,Rs 70\n",
    "Row 3 has 2 cells": "a b c\n1 2 3\n4 5\n6 7 8\n",
    "More than one column is called 'a'": "a,b,a \n1,2,3\n",
    "Row 8 looks like totals": CLEAN + "合计,264.975,22470\n",
    "Row 9 looks like totals": CLEAN + "\n,264.975,22470\n",
    "Row 5 has 4 cells": CLEAN.replace("13400", "13,400"),
    "Row 62 has 4 cells": LONG + "1,2,3,4\n",
    "never closed": LONG + '1,"2,3\n',
    "whether row 1 .* header=1": "town,2019,2020\nBern,1,2\nChur,3,4\nSion,5,6\n",
    "sheet='a'": workbook(a=ROWS, b=ROWS),
    "not a whole xlsx": workbook(a=ROWS)[:900],
    "old xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    "no data in this": "a,b\n",
    "no data": "",
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_doubtful_is_refused_with_its_cause(message):
    with pytest.raises(ValueError, match=message):
        read(REFUSED[message])


def test_each_cure_works():
    assert read('n,w\n1,"1,234"\n', decimal=".").w.tolist() == [1234]
    assert read('n,w\n1,"1,234"\n', decimal=",").w.tolist() == [1.234]
    assert read("n;w\n1;1.250\n2;980\n", decimal=",").w.tolist() == [1250, 980]
    assert list(read("town,2019\nBern,1\nChur,3\n", header=1)) == ["town", "2019"]
    assert len(read("Bern,1\nChur,3\n", header=0)) == 2
    assert len(read(workbook(a=ROWS, b=ROWS[:3]), sheet="b")) == 2
    assert list(read("цена,вес\n1,2\n".encode("cp1251"), encoding="cp1251")) == ["цена", "вес"]
    assert read(CLEAN.replace("980", "ask"), strict=False).loc[4, "价格"] == "ask"


@pytest.mark.parametrize("text", ["0.75,0.5,0.25\r\n0.1,0.6,0.3\r\n", "0.75 0.5 0.25\n0.1 0.6 0.3"])
def test_a_file_with_no_header_keeps_its_first_row(text):
    table = read(text)
    assert table.loc[1].to_dict() == {"column 1": 0.75, "column 2": 0.5, "column 3": 0.25}


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("男", "gbk"), ("Köln", "cp1252"), ("台北", "big5"), ("서울", "cp949"), ("Łódź", "cp1250")],
)
def test_an_older_encoding_is_asked_about_and_never_guessed(word, encoding):
    content = f"name,place\nAnn,{word}\nBo,{word}\n".encode(encoding)
    with pytest.raises(Question, match=r"encoding='gbk'.*encoding='cp1252'") as asked:
        read(content)
    assert (word in str(asked.value)) == (encoding in ("gbk", "cp1252"))
    assert read(content, encoding=encoding).place[2] == word


@pytest.mark.parametrize(
    "text",
    [
        "# a b y\n0.5 1.5 2.5\n3.5 4.5 5.5\n",
        "% a b y\n 0.5  1.5  2.5;\n 3.5  4.5  5.5;\n",
        "a，b，y\n0.5，1.5，2.5\n3.5，4.5，5.5\n",
        "sep=:\na:b:y\n0.5:1.5:2.5\n3.5:4.5:5.5\n",
        '"a" , "b" , "y" \n"0.5" , 1.5 , 2.5\n3.5 , 4.5 , "5.5" \n',
        "a b y\n0,5 1,5 2,5\n3,5 4,5 5,5\n",
        "a,b,y\n₹0.5,1.5 €,250%\n₹3.5,4.5 €,550%\n",
    ],
)
def test_names_stay_over_their_own_numbers(text):
    assert read(text).to_dict("list") == {"a": [0.5, 3.5], "b": [1.5, 4.5], "y": [2.5, 5.5]}


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n3.3,-0.3\n2.8,5.1\n",
        "0,1,2\n7,5,3\n2,8,5\n",
        "2019,2020,2021\n10,12,15\n7,8,9\n",
        "400,410,420\n0.1,0.2,0.3\n0.4,0.5,0.6\n",
        "p,x,s\ne,x,s\ne,b,y\n",
    ],
)
def test_a_first_row_that_could_be_either_is_asked_about(text):
    with pytest.raises(Question, match="whether row 1"):
        read(text)
    assert (len(read(text, header=1)), len(read(text, header=0))) == (2, 3)


@pytest.mark.parametrize(
    ("before", "after"),
    [("Total,18,180\n", ""), ("", "Total,18,180\nAverage,3.6,36\n"), (",18,180\n", "")],
)
def test_totals_are_found_wherever_they_stand(before, after):
    text = f"name,a,b\n{before}p,1,10\nq,2,20\nr,4,40\ns,8,80\nt,3,30\n{after}"
    with pytest.raises(Question, match="looks like totals"):
        read(text)
    assert read(text, totals="drop").a.tolist() == [1, 2, 4, 8, 3]


def test_rows_that_only_look_like_totals_can_be_kept():
    text = "n,a,b\n" + "".join(f"{n},{2**n},{3 * 2**n}\n" for n in range(15))
    assert len(read(text, totals="keep")) == 15


def test_a_column_is_judged_by_all_of_its_cells():
    rows = [f"{20500 + n},{n % 3 + 1}班,{['0', '1', '2', '3+'][n % 4]},{n}" for n in range(200)]
    table = read("\n".join(["zip,class,children,x", *rows, "01234,1班,0,?"]))
    assert table.iloc[-1, :3].tolist() == ["01234", "1班", "0"]
    assert table.x.isna().tolist() == [False] * 200 + [True]


@pytest.mark.parametrize("day", ["15.03.2024", "2024-03-15", "3/15/24", "15 Mar 2024"])
def test_dates_stay_as_written(day):
    assert read(f"day,x\n{day},1\n{day.replace('15', '16')},2\n").day[2] == day


def test_a_workbooks_own_numbers_are_never_in_doubt():
    assert read(workbook(a=[["x", "y"], [1.234, 5], [900, 6]])).x.tolist() == [1.234, 900]


def test_a_file_of_one_long_line_is_refused():
    for line in ("x" * 20_000_000, "1," * 5_000_000):
        with pytest.raises(ValueError, match=r"too long|limit is 5,000"):
            read(line)


def test_too_many_rows_for_a_sheet(tmp_path):
    with pytest.raises(ValueError, match=r"Write a \.csv"):
        write_table(pd.DataFrame({"x": np.zeros(2**20)}), tmp_path / "long.xlsx")


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert list(read('Title\n\na,b\n1,"two\nlines"\n\n3,x\n').index) == [4, 6]


def test_empty_cells_stay_and_nothing_is_guessed():
    table = read("code,day,x\n007,01/02/2024,\n012,03/02/2024,NA\n113,04/02/2024,45%\n")
    assert table.code.tolist() == ["007", "012", "113"]
    assert table.day[2] == "01/02/2024"
    np.testing.assert_array_equal(table.x, [np.nan, np.nan, 0.45])


def test_true_and_false_are_the_same_categories_from_any_file():
    for content in ("n,ok\n1,TRUE\n2,FALSE\n", workbook(a=[["n", "ok"], [1, True], [2, False]])):
        assert read(content).ok.tolist() == ["True", "False"]


def test_a_stray_word_far_down_a_large_file_is_named(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("a,b,c\n" + "1.5,2,3\n" * 70_000 + "1.5,two,3\n")
    with pytest.raises(ValueError, match="Row 70002 of column 'b' has 'two'"):
        read_table(path)


def test_limits(monkeypatch, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(grid.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 200,000,000"):
        read_table(tmp_path / "big.csv")
    monkeypatch.setattr(grid, "MAX_CELLS", 20)
    for content in (CLEAN, workbook(a=ROWS)):
        with pytest.raises(ValueError, match="21 cells"):
            read(content)
    monkeypatch.setattr(grid, "MAX_BYTES", 10_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 20_000)
    with pytest.raises(ValueError, match="when unpacked"):
        read(packed.getvalue())


RISKY = pd.DataFrame({"=名": ["=1+1", "@a", "-b", "#N/A", "é<$"], "x": [-1.5, 0.1, 2, 3, 4]})


@pytest.mark.parametrize("name", ["out.csv", "out.XLSX"])
def test_an_export_reads_back_and_never_overwrites_unasked(tmp_path, name):
    write_table(RISKY, tmp_path / name)
    with pytest.raises(FileExistsError):
        write_table(RISKY[:1], tmp_path / name)
    pd.testing.assert_frame_equal(read_table(tmp_path / name).reset_index(drop=True), RISKY)
    write_table(RISKY[:1], tmp_path / name, overwrite=True)
    assert len(read_table(tmp_path / name)) == 1


def test_exported_text_is_never_a_formula(tmp_path):
    write_table(RISKY, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith("\ufeff'=名,x\r\n'=1+1,-1.5".encode())
    write_table(RISKY, tmp_path / "out.xlsx")
    column = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert [(c.value, c.data_type) for c in column] == [(t, "s") for t in ["=名", *RISKY["=名"]]]


def test_average_is_a_grade_unless_its_row_holds_the_mean():
    rows = "grade,v\ngood,1\npoor,3\ngood,2\npoor,6\naverage,"
    assert len(read(rows + "5\n")) == 5
    with pytest.raises(ValueError, match="Row 6 looks like totals"):
        read(rows + "3\n")


def test_a_named_index_of_numbers_is_written(tmp_path):
    write_table(pd.DataFrame({"v": [4, 5]}, pd.Index([7, 9], name="g")), tmp_path / "means.csv")
    assert read_table(tmp_path / "means.csv").g.tolist() == [7, 9]


@pytest.mark.parametrize("value", ["nope", "hex"])
@pytest.mark.parametrize("option", ["encoding", "separator", "decimal", "totals", "header"])
def test_a_bad_option_is_named(option, value):
    with pytest.raises(ValueError, match=option):
        read(CLEAN, **{option: value})
