"""`dicetable doctor`: can this machine run a table?"""

import argparse
import dataclasses
import json
from pathlib import Path

from dicetable.arguments import Subparsers, add_command, add_json
from dicetable.doctor import Finding, add_installed_settings
from dicetable.errors import CommandError
from dicetable.folders import add_data


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "doctor",
        run,
        "check the libraries, camera, pins, power, disk and clock",
        "Names the remedy for each failure, and exits with 1 if there is one.",
    )
    add_installed_settings(parser)
    add_data(parser)
    parser.add_argument(
        "--bundle",
        type=Path,
        metavar="ZIP",
        help="also write the findings, settings and log, without secrets (default: no bundle)",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from dicetable.doctor.bundle import write_bundle
    from dicetable.doctor.examination import examine
    from dicetable.settings import Settings, load_settings

    findings = []

    def report(finding: Finding) -> None:
        findings.append(finding)
        print(json.dumps(dataclasses.asdict(finding)) if args.json else finding, flush=True)

    settings = None
    try:
        settings = load_settings(args.settings)
        report(Finding("settings", "ok", str(args.settings or "No file, so the defaults.")))
    except CommandError as error:
        report(Finding("settings", "fail", "The checks below use the defaults.", str(error)))
    for finding in examine(settings or Settings(), args.data):
        report(finding)
    if args.bundle:
        write_bundle(args.bundle, findings, settings)
        report(Finding("bundle", "ok", f"Written to {args.bundle.absolute()}"))
    return int(any(finding.status == "fail" for finding in findings))
