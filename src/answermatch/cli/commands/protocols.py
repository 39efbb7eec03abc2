import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.cli.options.trusted import TrustedOptions


def protocols(
    *files: InputFile,
    reading: InputOptions = InputOptions(),
    trusted: TrustedOptions = TrustedOptions(),
    output: SummaryOptions = SummaryOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Set the protocols of finished runs side by side: accuracy, agreement, headroom and cost.

    Parameters
    ----------
    files
        Files from `run --out`, for one model or for several.
    """
    result = am.protocols(
        *reading.paths(files), report=report.report, columns=reading.columns, **reading.options, **trusted.settings()
    )
    return output.finish(result)
