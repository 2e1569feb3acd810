"""The commands on results as functions. The package exports them, and the command line calls them."""

import datetime
from collections.abc import Mapping, Sequence
from pathlib import Path

from hardeval.arguments import as_list
from hardeval.errors import InputError, did_you_mean
from hardeval.files import MB, output_path, replacing, user_path
from hardeval.labels import match_label
from hardeval.reports.comparison import compare_models, compare_suites
from hardeval.reports.content import BESIDE_FIGURES, Content, load_content
from hardeval.reports.exporting import export_results
from hardeval.reports.flat import TABLES, flat_table
from hardeval.reports.outline import DEFAULT_TITLE, outline
from hardeval.store.ledger import Ledger
from hardeval.store.location import ledger_path
from hardeval.store.reader import Reader
from hardeval.tabular import Table
from hardeval.text import well_formed
from hardeval.workspace import Notify, log_warning

DETAILS_MB = 5.0
_DATA_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv", ".parquet", ".py")
TABLE_NAMES = [*TABLES, *BESIDE_FIGURES]
Names = str | Sequence[str]
Day = str | datetime.date


def _day(day: Day) -> datetime.date:
    try:
        return datetime.date.fromisoformat(str(day).strip()[:10])
    except ValueError:
        raise InputError(f"{day!r} is not a day. Write it like 2024-11-01.") from None


def read_report(
    ledger: str | Path | None,
    models: Names,
    suites: Names,
    table: str | None,
    html: str | Path | None,
    details_mb: float,
    title: str | None = None,
) -> Content:
    """What one table needs or, without one, the whole report. With `html`, the page is written too."""
    with Reader(ledger_path(ledger)) as reader:
        tables = BESIDE_FIGURES if html or table is None else [table]
        content = load_content(reader, as_list(models), as_list(suites), tables)
        if html is None:
            return content
        from hardeval.reports.page.evidence import gather_evidence
        from hardeval.reports.page.render import render_page

        if not 0 <= details_mb <= 1000:
            raise InputError(f"The page cannot hold {details_mb} MB of details. Choose from 0 to 1000.")
        evidence = gather_evidence(reader, content.figures, int(details_mb * MB))
    if (page := output_path(html)).is_file() and page.suffix.lower() in _DATA_SUFFIXES:
        raise InputError(f"{page}: exists, and is named like a data set. Name an .html file for the page.")
    with replacing(page) as file:
        file.write(well_formed(render_page(content, evidence, title or DEFAULT_TITLE)).encode())
    return content


def write_charts(
    content: Content, table: str | None, folder: str | Path, title: str | None = None
) -> list[Path]:
    """An SVG file for each chart of the table or, without one, of the whole report."""
    from hardeval.reports.page.drawings import drawings

    files = {user_path(folder) / name: text for name, text in drawings(outline(content, table), title)}
    if not files:
        raise InputError(f"{f'The table {table}' if table else 'The report'} has no chart for these results.")
    for file, text in files.items():
        with replacing(output_path(file)) as out:
            out.write(text.encode())
    return list(files)


def report(
    table: str = "leaderboard",
    *,
    ledger: str | Path | None = None,
    models: Names = (),
    suites: Names = (),
    html: str | Path | None = None,
    details_mb: float = DETAILS_MB,
    svg: str | Path | None = None,
    title: str | None = None,
) -> Table:
    """One table of scores with their intervals.

    With `html`, the whole report is also written to that file, and with `svg` the table's charts to that folder.
    """
    if table not in TABLE_NAMES:
        raise InputError(f"There is no table {table!r}. {did_you_mean(table, TABLE_NAMES)}")
    content = read_report(ledger, models, suites, table, html, details_mb, title)
    if svg is not None:
        write_charts(content, table, svg, title)
    return flat_table(content, table)


def compare(
    a: str,
    b: str,
    *,
    ledger: str | Path | None = None,
    suites: Names = (),
    models: Names = (),
    after: Day | None = None,
    after_cutoffs: bool = False,
) -> Table:
    """For each suite, A's score minus B's on the items that both answered, with its interval and test.

    With `models`, A and B are suites whose items pair up, and there is a row for each of those models.
    """
    if models and (suites or after_cutoffs):
        raise InputError("With --model, A and B are the suites. Leave out --suite and --after-cutoffs.")
    if a == b and len(two := as_list(suites)) == 2:
        models, (a, b) = a, two
    with Reader(ledger_path(ledger)) as reader:
        if models:
            return compare_suites(reader, [a, b], as_list(models), _day(after) if after else None)
        return compare_models(reader, [a, b], as_list(suites), _day(after) if after else None, after_cutoffs)


def export(
    file: str | Path,
    *,
    ledger: str | Path | None = None,
    format: str | None = None,
    models: Names = (),
    suites: Names = (),
) -> int:
    """Writes the results as parquet, csv, jsonl or human-eval samples, and returns the number of rows."""
    with Reader(ledger_path(ledger)) as reader:
        return export_results(reader, output_path(file), format, as_list(models), as_list(suites))


def import_results(
    paths: str | Path | Sequence[str | Path],
    *,
    ledger: str | Path | None = None,
    name: str | None = None,
    reasoning: Names = (),
    cutoffs: Mapping[str, Day] | None = None,
    notify: Notify | None = None,
) -> Table:
    """Adds published results, from files, folders or URLs, and returns a row for each suite."""
    from hardeval.reports.importing.recording import enter_published, models_of
    from hardeval.reports.importing.sources import read_sources

    suites = read_sources(as_list(paths), name or None, notify or log_warning)
    models = models_of(suites)
    thinkers = {match_label(model, models, "model") for model in as_list(reasoning)}
    days = {match_label(model, models, "model"): _day(day) for model, day in (cutoffs or {}).items()}
    with Ledger(ledger_path(ledger)) as opened:
        return enter_published(opened, suites, thinkers, days)
