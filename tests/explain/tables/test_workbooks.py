import datetime
import io
import zipfile

import openpyxl
import pytest

from explain.errors import InputError

ROWS = [["size", "day", "left"], [0.1 + 0.2, datetime.date(2024, 1, 31), True], ["#DIV/0!", None, False]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_fullest_sheet_is_read_below_its_title(read):
    table = read(saved(workbook(About=[["Read me"]], Empty=[], Data=[["Our customers"], [], *ROWS])))
    assert [table.written(name) for name in table.frame] == [[0.3, None], ["2024-01-31", None], ["True", "False"]]
    assert "Read 'Data'" in table.notes[0]


def test_a_sheet_can_be_chosen(read):
    content = saved(workbook(Data=ROWS, Small=[["a", "b"], [1, 2]]))
    assert list(read(content, sheet="small").frame) == ["a", "b"]
    with pytest.raises(InputError, match=r"no sheet 'Big'\. It has 'Data', 'Small'"):
        read(content, sheet="Big")


def test_a_workbook_that_unpacks_to_gigabytes_is_refused_unopened(read):
    with zipfile.ZipFile(file := io.BytesIO(saved(workbook(Data=ROWS))), "a") as archive:
        archive.writestr("xl/worksheets/sheet2.xml", "")
        archive.filelist[-1].file_size = 3 * 2**30
    with pytest.raises(InputError, match=r"unpacks to 3\.0 GiB"):
        read(file.getvalue())


@pytest.mark.parametrize("cell", ["XFD1048576", "CA1048576"])
def test_a_tiny_workbook_whose_far_off_cell_would_fill_the_memory_is_refused(read, cell):
    book = workbook(Data=ROWS)
    book["Data"][cell] = 1
    with pytest.raises(InputError, match="stray cells"):
        read(saved(book))
