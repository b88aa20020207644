"""`make accuracy`: the measures on the public corpora, for `study` and `check`."""

import click

import spinglass
from tests.bench import corpora, marks, study, voices

CORPORA = {
    "ptc": (corpora.ptc, marks.ptc_figures),
    "babe": (corpora.babe, marks.babe_figures),
    "basil": (corpora.basil, marks.basil_figures),
    "mafalda": (corpora.mafalda, marks.mafalda_figures),
}


def analysed(part, analyze=spinglass.analyze):
    """For each corpus, the (sample, analysis) pairs of one part."""
    return {
        name: [(sample, analyze(sample.text)) for sample in read() if sample.part == part]
        for name, (read, _) in CORPORA.items()
    }


def figures(results):
    return [figure for name, (_, measure) in CORPORA.items() for figure in measure(results[name])]


def _print_figures(columns):
    click.echo(f"{'':36}" + "".join(f"{part:30}" for part in columns))
    for row in zip(*columns.values(), strict=True):
        click.echo(f"{row[0].name:34}" + "".join(f"{f.value:7.3f}  {f.sample:21}" for f in row))


@click.command()
@click.option("--study-only", is_flag=True, help="Leave `check` unmeasured, as when tuning.")
@click.option("--rule", "rules", multiple=True, help="Only these rules in the table and lists.")
@click.option(
    "--list", "listing", type=click.Choice(["misses", "false-alarms", "marks"]), help="Print only this."
)
def main(study_only, rules, listing):
    if corpora.corpora_dir() is None:
        raise click.ClickException("The corpora are not here. Run `make corpora`, or set SPINGLASS_CORPORA.")
    results = analysed("study")
    if listing == "misses":
        click.echo("\n".join(study.listed_misses(results)))
    elif listing:
        click.echo("\n".join(study.listed_marks(results, rules, false_only=listing == "false-alarms")))
    else:
        click.echo("\n".join(study.rule_table(results, rules)) + "\n")
        columns = {"study": figures(results)}
        if not study_only:
            columns["check"] = figures(analysed("check"))
            for part, column in columns.items():
                column += voices.polnear_figures(voices.quoted(part))
        _print_figures(columns)


if __name__ == "__main__":
    main()
