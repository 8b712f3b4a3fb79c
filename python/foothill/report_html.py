"""A report as a notebook shows it."""

from html import escape

from .reports import Finding, Launch, Report


def _launch(launch: Launch) -> str:
    heading = f"<p><b>{escape(str(launch))}</b></p>"
    if launch.estimate is None:
        return heading
    rows = [
        f"<tr><th>{escape(pipe)}</th><td>{share:.0%}</td><td style='width:20em'>"
        f"<div style='background:#4878b0;height:1em;width:{share:.0%}'></div></td></tr>"
        for pipe, share in launch.estimate.pipes.items()
    ]
    return (
        f"{heading}<table>{''.join(rows)}</table><details><summary>An estimated "
        f"{launch.estimate.microseconds:.2f} &micro;s</summary>"
        f"<pre>{escape(launch.estimate.text)}</pre></details>"
    )


def _finding(finding: Finding) -> str:
    colour = "#c0392b" if finding.is_error else "#d68910"
    style = f"border-left:4px solid {colour};padding-left:.6em"
    return f"<pre style='{style}'>{escape(finding.text)}</pre>"


def render(report: Report) -> str:
    parts = [*map(_launch, report.launches), *map(_finding, report.findings)]
    # The classes keep notebooks from taking a `$` in the user's text for mathematics.
    classes = "tex2jax_ignore mathjax_ignore"
    return f"<div class='{classes}'>{''.join(parts)}<p>{report.summary()}</p></div>"
