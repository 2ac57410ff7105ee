"""Rosters as a school's office exports them, for tests and benchmarks."""

import csv
import io
import random
from datetime import date, timedelta

import openpyxl
from odf import opendocument, table, text

_FIRST = ["Mary", "José", "Zoë", "Wei", "Aisha", "Иван", "Jack", "Renée", "Omar", "Priya"]
_LAST = ["Okafor", "Müller", "O'Neil", "García", "Tanaka", "Smith, Jr.", "Nguyen", "Petrov"]
_HEADINGS = [
    *("Student ID", "Last name", "First name", "Email", "Enrolled", "Level"),
    *("Programming hours", "Cumulative GPA", "Course work completed"),
]


def roster(students, columns=20):
    """A header and a row for each student, the same on every run. About 1 in 50 has no GPA."""
    chance = random.Random(students)
    quizzes = range(1, columns - len(_HEADINGS) + 1)
    rows = [[*_HEADINGS, *(f"Quiz {number}" for number in quizzes)]]
    for number in range(students):
        is_graduate = chance.random() < 0.25
        rows.append(
            [
                f"{number + 4200:08}",
                chance.choice(_LAST),
                chance.choice(_FIRST),
                f"s{number}@example.edu",
                date(2023, 9, 1) + timedelta(chance.randrange(900)),
                "Graduate" if is_graduate else chance.choice(["Undergraduate", "Junior", "Senior"]),
                chance.randrange(30),
                chance.randint(200, 400) / 100 if chance.random() > 0.02 else "N/A",
                chance.choice(["Yes", "No"]) if is_graduate else "",
                *(chance.randint(40, 100) for _ in quizzes),
            ]
        )
    return rows


def as_csv(rows, delimiter=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue().encode(encoding)


def as_xlsx(rows, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


def as_ods(rows):
    """A cell may be a pair: the text that is shown, and the cell's attributes."""
    book, sheet, file = opendocument.OpenDocumentSpreadsheet(), table.Table(name="A"), io.BytesIO()
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            shown, attributes = value if isinstance(value, tuple) else (value, _typed(value))
            line.addElement(cell := table.TableCell(**attributes))
            cell.addElement(text.P(text=str(shown)))
    book.spreadsheet.addElement(sheet)
    book.write(file)
    return file.getvalue()


def _typed(value):
    if isinstance(value, date):
        return {"valuetype": "date", "datevalue": value.isoformat()}
    if isinstance(value, str):
        return {"valuetype": "string"}
    return {"valuetype": "float", "value": value}


def rows_in(file, delimiter=","):
    content = file.decode("utf-16" if delimiter == "\t" else "utf-8-sig")
    return list(csv.reader(io.StringIO(content, newline=""), delimiter=delimiter))
