"""The command line. A command's module is imported only when it runs, so that --help is quick."""

import atexit
import gc
import io
import sys
from importlib import import_module

import click

from hardeval.engine.process import rare_collections
from hardeval.errors import HardevalError
from hardeval.text import printable
from hardeval.version import __version__

COMMANDS = {
    "init": "Write a bench.toml to start from.",
    "plan": "Show the jobs done and to do, with cost and time.",
    "items": "List the questions and their prompts.",
    "run": "Run or resume the benchmark.",
    "status": "Show how far the ledger has come.",
    "view": "Follow a run and read every result in a browser.",
    "show": "Show questions with their replies and verdicts.",
    "sql": "Query the ledger.",
    "regrade": "Grade the stored replies again.",
    "merge": "Add other ledgers to this one.",
    "forget": "Set a model's, suite's or run's results aside.",
    "reproduce": "Print the bench.toml that repeats a ledger.",
    "release": "Release the money held for requests of unknown outcome.",
    "report": "Show the scores, or write them as one HTML file.",
    "compare": "Compare two models, or one model on two suites.",
    "export": "Write the results to a file.",
    "import": "Add published results to the ledger.",
    "judge": "Grade answers that were produced elsewhere.",
    "harden": "Give coding problems stronger tests.",
    "author": "Have a model write new coding problems.",
    "leetcode": "Download problems from leetcode.com.",
    "doctor": "Check keys, toolchains and the sandbox.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"{__name__}.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> None:
        atexit.register(gc.freeze)  # or Python looks for cycles among all objects before it exits
        try:
            with rare_collections():
                super().invoke(ctx)
        except HardevalError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            sys.exit(2)
        except (KeyboardInterrupt, RuntimeError) as error:
            if (
                isinstance(error, RuntimeError) and str(error) != "Query interrupted"
            ):  # DuckDB's word for Ctrl-C
                raise
            click.echo("Interrupted.", err=True)
            sys.exit(130)


@click.group("hardeval", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hardeval")
def main() -> None:
    """Measure how well language models solve algorithmic problems that they cannot have memorised."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whatever the locale, a file or a pipe gets UTF-8, and a terminal an escape for what it cannot show.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
