"""A report as JUnit XML. A check that the rig cannot make is skipped, and a lost link an error."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dicetower_host.hil.findings import Report, Verdict


def junit(report: Report) -> bytes:
    suites = Element("testsuites")
    suite = SubElement(
        suites,
        "testsuite",
        name="dicetower-hil",
        tests=str(len(report.findings)),
        failures=str(report.count(Verdict.FAILED)),
        errors=str(report.count(Verdict.LINK_ERROR)),
        skipped=str(report.count(Verdict.NOT_CHECKED)),
        time=f"{sum(found.seconds for found in report.findings):.3f}",
    )
    properties = SubElement(suite, "properties")
    for name in ("console", "rig", "retries", "damaged_lines"):
        SubElement(properties, "property", name=name, value=_legal(str(getattr(report, name))))
    for found in report.findings:
        time = f"{found.seconds:.3f}"
        case = SubElement(suite, "testcase", classname="dicetower", name=found.check, time=time)
        tag, text = {
            Verdict.FAILED: ("failure", "\n".join(map(str, found.blames))),
            Verdict.LINK_ERROR: ("error", found.link_error),
            Verdict.NOT_CHECKED: ("skipped", "\n".join(found.notes)),
        }.get(found.verdict, ("", ""))
        if tag:
            text = _legal(text)
            SubElement(case, tag, message=text.partition("\n")[0]).text = text
        SubElement(case, "system-out").text = _legal("\n".join(found.notes))
    indent(suites)
    return bytes(tostring(suites, "utf-8", xml_declaration=True))


def _legal(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(c if c.isprintable() or c == "\n" else "\ufffd" for c in text)
